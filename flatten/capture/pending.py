"""The function that lists a flat table's pending keys, for fresh() and for verify."""

from flatten.capture.triggers import pinned_settings
from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.plan.queues import State
from flatten.plan.routes import Route
from flatten.plan.targets import Step
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


def function(plan: Plan, schema: str, partitioned: dict[str, list[str]]) -> str:
    """`partitioned` lists tables' members. Once those change, no stored row can be trusted."""
    trusted = [
        SQL.render("trusted", digest=plan.digest, schema=schema, label=plan.label),
        *(SQL.render("same_partitions", table=t, members=m) for t, m in partitioned.items()),
    ]
    routes = [route_branch(plan, schema, route) for route in plan.routes.values()]
    return SQL.render(
        "pending_function",
        function=f"{schema}.{naming.pending_function(plan.label)}",
        schema=schema,
        label=plan.label,
        settings=pinned_settings(plan),
        trusted="\n    AND ".join(trusted),
        branches="\n  ".join([*rebuild_branches(plan, schema), *routes]),
    )


def rebuild_branches(plan: Plan, schema: str) -> list[str]:
    order = ", ".join(plan.key.parsed("after"))
    return [
        SQL.render("rebuilt_up_to", schema=schema, label=plan.label, order=order),
        SQL.render(
            "pending_rebuild",
            text=f"({plan.key.text('waiting')})",
            every_key=plan.targets[Step.ROWS].key_page("flatten_after", "ALL"),
            among=plan.key.listed("flatten_among"),
            not_reached=plan.key.after("flatten_after", "waiting"),
        ),
    ]


def route_branch(plan: Plan, schema: str, route: Route) -> str:
    wanted = SQL.render(
        "wanted_keys",
        text=f"({plan.key.text('waiting')})",
        expansion=route.expansion("flatten_keys"),
        is_among=plan.key.among(plan.key.listed("flatten_among"), "waiting"),
    )
    return SQL.render(
        "pending_route",
        route=route.name,
        schema=schema,
        label=plan.label,
        retrying=State.RETRYING,
        wanted=wanted,
    )

"""System checks: what cannot be kept right is refused here, with its fix."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.checks import CheckMessage, Error, Warning
from django.db import OperationalError, connections, models, router

from flatten.capture import catalog, dry_run
from flatten.capture.schema import schema_of
from flatten.conf import DEFAULTS
from flatten.models import FlatModel
from flatten.models.outbox import Outbox
from flatten.plan import stopped_clocks
from flatten.plan.compiled import Plan
from flatten.plan.origin import origin_of, resolved
from flatten.plan.refusals import Untrackable, tenants
from flatten.plan.registry import flat_sources, plan_for
from flatten.plan.routes import Link
from flatten.sql.quoting import column_of
from flatten.sql.transactions import bounded


def error(model: Any, code: str, message: str, fix: str) -> Error:
    return Error(message, hint=fix, obj=model, id=f"flatten.{code}")


def check_settings(**kwargs: Any) -> list[CheckMessage]:
    found: list[CheckMessage] = []
    for name, value in getattr(settings, "FLATTEN", {}).items():
        if name not in DEFAULTS:
            fix = f"The keys are {', '.join(DEFAULTS)}."
            found.append(error(None, "E001", f"FLATTEN has the unknown key {name!r}.", fix))
        elif wanted := expectation(name, value):
            found.append(error(None, "E001", f"FLATTEN[{name!r}] is invalid.", f"Give {wanted}."))
    return found


def expectation(name: str, value: Any) -> str | None:
    """What the setting should have been, if it is not."""
    number = type(value) in (int, float)
    if name in ("DEAD_LETTER_QUEUE", "METRICS_TOKEN"):
        return None if value is None or isinstance(value, str) else "a string or None"
    if name in ("MAX_ATTEMPTS", "BATCH_SIZE"):
        return None if type(value) is int and value > 0 else "a whole number above 0"
    if name == "WAKE_UPS":
        return None if type(value) is bool else "True or False"
    if name == "RETRY_DELAY":
        return None if number and value >= 0 else "seconds, 0 or more"
    if value is None and name in ("SWEEP_INTERVAL", "VERIFY_INTERVAL"):
        return None
    return None if number and value > 0 else "seconds above 0"


def declared(app_configs: Any) -> list[Any]:
    configs = apps.get_app_configs() if app_configs is None else app_configs
    found = (model for config in configs for model in config.get_models())
    return [model for model in found if issubclass(model, FlatModel) and not model._meta.proxy]


def check_flat_models(app_configs: Any = None, **kwargs: Any) -> list[CheckMessage]:
    return [message for model in declared(app_configs) for message in check_model(model)]


def check_set_up(app_configs: Any = None, **kwargs: Any) -> list[CheckMessage]:
    """What only the database can tell. migrate asks again, as the tables may not exist yet."""
    return [
        error(model, refusal.code, refusal.message, refusal.fix)
        for model in declared(app_configs)
        for refusal in set_up_refusals(model)
    ]


def set_up_refusals(model: Any) -> list[Untrackable]:
    if model._meta.app_config.name in tenant_apps():
        return [tenants("is in one of django-tenants' TENANT_APPS")]
    if any(message.is_serious() for message in check_model(model)):
        return []
    connection = connections[router.db_for_write(model)]
    try:
        connection.ensure_connection()
    except Exception:  # There is none in a build, and a test may have forbidden it.
        return []
    return schema_of(plan_for(model)).refusals if connection.vendor == "postgresql" else []


def check_columns(
    app_configs: Any = None, databases: Any = None, **kwargs: Any
) -> list[CheckMessage]:
    """For `check --database` and migrate: whether PostgreSQL accepts each definition."""
    return [
        error(model, refusal.code, refusal.message, refusal.fix)
        for model in declared(app_configs)
        if router.db_for_write(model) in (databases or ()) and (refusal := rejection(model))
    ]


def rejection(model: Any) -> Untrackable | None:
    if any(message.is_serious() for message in check_model(model)):
        return None
    try:
        plan = plan_for(model)
        with bounded(plan.alias):
            found = dry_run.rejection(plan)
            missing = schema_of(plan).missing if found else []
    except OperationalError:  # No database, or a locked table. migrate asks again.
        return None
    flat = model._meta.db_table
    lacks_source = any(each != flat and not each.startswith(f"{flat}.") for each in missing)
    # An error here would stop the very migration that mends it.
    return None if not found or lacks_source or dry_run.awaits_migration(plan) else found


def tenant_apps() -> set[str]:
    entries = getattr(settings, "TENANT_APPS", ())
    return {
        config.name
        for config in apps.get_app_configs()
        if {config.name, f"{type(config).__module__}.{type(config).__name__}"} & set(entries)
    }


def check_model(model: Any) -> list[CheckMessage]:
    if found := [*check_declaration(model), *check_database(model)]:
        return found
    try:
        plan = plan_for(model)
        return [*check_clocks(model), *check_sources(plan), *check_indexes(plan)]
    except Untrackable as refusal:
        return [error(model, refusal.code, refusal.message, refusal.fix)]
    except OperationalError:  # No database to ask, as in a build. migrate asks again.
        return []


def check_clocks(model: Any) -> Iterator[CheckMessage]:
    try:
        stopped_clocks.refuse(model)
    except (Untrackable, OperationalError):
        raise
    except Exception as failure:  # It reads other people's code, which must never stop a project.
        yield Warning(
            f"Its source code could not be searched for date.today() and the like: {failure!r}.",
            hint="See that the definition takes the date only from Today(), and silence this.",
            obj=model,
            id="flatten.W002",
        )


def check_declaration(model: Any) -> Iterator[CheckMessage]:
    meta = model._meta
    origin = origin_of(model)
    keys = [field for field in meta.fields if hasattr(field, "flatten_origin")]
    if not origin or keys != [meta.pk]:
        fix = "Declare exactly one source() or groups(), and inherit only from abstract models."
        yield error(model, "E002", "A flat model needs one source, as its primary key.", fix)
        return
    for named in [origin.model, *origin.rebuild_on]:
        try:
            resolved(model, named)._meta  # noqa: B018
        except (LookupError, AttributeError, ValueError):
            message = f"{named!r} is not an installed model."
            yield error(model, "E002", message, "Give a model, or its name as 'app.Model'.")
            return
    has_position = origin.each is not None and not origin.grouped
    if has_position and [field.name for field in meta.fields].count("position") > 1:
        message = "Column 'position' has the name of the field that each= adds to the key."
        yield error(model, "E025", message, "Give the column another name.")
        return
    parts = len(resolved(model, origin.model)._meta.pk_fields) + has_position
    if not origin.grouped and len(meta.pk_fields) != parts:
        message = "The source has a composite primary key, and was not loaded yet."
        yield error(model, "E002", message, "Give source() the model itself, not its name.")
    columns = [
        field
        for field in [*meta.concrete_fields, *meta.many_to_many]
        if field not in meta.pk_fields
    ]
    for field in columns:
        if not hasattr(field, "flatten_expression") or field.many_to_many or field.generated:
            message = f"Column '{field.name}' is not a derived column, so nothing would fill it."
            yield error(model, "E003", message, "Declare it as derived(expression, plain field).")
    unique = [f"'{field.name}'" for field in columns if field.unique]
    unique += [str(fields) for fields in meta.unique_together]
    unique += [f"'{c.name}'" for c in meta.constraints if not isinstance(c, models.CheckConstraint)]
    for name in unique:
        message = f"The uniqueness of {name} would keep two rows from ever swapping values."
        yield error(model, "E004", message, "Use a plain index, and constrain the source instead.")


def check_database(model: Any) -> Iterator[CheckMessage]:
    alias = router.db_for_write(model)
    if connections[alias].vendor != "postgresql":
        yield error(
            model,
            "E005",
            f"Flat tables need PostgreSQL, and the database '{alias}' is "
            f"{connections[alias].display_name}.",
            "Use django.db.backends.postgresql, or route this model and its sources to it. "
            "In the settings of unit tests only, add 'flatten.E005' to SILENCED_SYSTEM_CHECKS.",
        )
    elif not router.allow_migrate_model(alias, Outbox):
        message = f"A router keeps flatten's own tables out of the database '{alias}'."
        yield error(model, "E006", message, f"Let allow_migrate() accept 'flatten' on '{alias}'.")


def check_sources(plan: Plan) -> Iterator[CheckMessage]:
    relations = plan.selection.relations
    sources = {field.model for relation in relations for field in relation.reads.values()}
    for source in sorted(sources, key=lambda model: model._meta.label):
        if not source._meta.auto_created and router.db_for_write(source) != plan.alias:
            message = f"Its source {source._meta.label} is not in the database '{plan.alias}'."
            yield error(plan.model, "E006", message, "Route both to the same database.")
    if cycle := cycle_through(plan, [plan.model]):
        message = f"Flat tables feed each other in a cycle: {' -> '.join(cycle)}."
        yield error(plan.model, "E007", message, "Derive one of them from ordinary tables only.")
    for refusal in catalog.function_refusals(plan):
        yield error(plan.model, refusal.code, refusal.message, refusal.fix)


def cycle_through(plan: Plan, path: list[Any]) -> list[str] | None:
    for source in flat_sources(plan):
        if any(check_declaration(source)) or any(check_database(source)):
            continue  # Reported for that model.
        if source is path[0]:
            return [model._meta.label for model in [*path, source]]
        try:
            if source not in path and (cycle := cycle_through(plan_for(source), [*path, source])):
                return cycle
        except Untrackable:  # Reported for that model.
            continue
    return None


def check_indexes(plan: Plan) -> Iterator[CheckMessage]:
    """Batches look rows up by each side of each join."""
    hops = {(hop.table, hop.match) for route in plan.routes.values() for hop in route.hops}
    joins: dict[tuple[str, Any], list[Any]] = {}  # With the fields that may come first in an index.
    for relation in plan.selection.relations:
        if link := relation.link:
            joins[relation.table, link.field] = types_before(link, link.field)
            if (link.parent.table, column_of(link.parent_field)) in hops:
                joins[link.parent.table, link.parent_field] = types_before(link, link.parent_field)
    for (table, field), before in joins.items():
        if not is_indexed(plan, table, [field]) and not (
            before and is_indexed(plan, table, [*before, field])
        ):
            yield Warning(
                f"The join column {field.model._meta.label}.{field.name} has no index, so every "
                "batch scans its whole table.",
                hint="Add db_index=True, or an index that starts with this column.",
                obj=plan.model,
                id="flatten.W001",
            )


def types_before(link: Link, field: Any) -> list[Any]:
    return [generic.content_type for generic in link.generic_at(field)]


def is_indexed(plan: Plan, table: str, fields: list[Any]) -> bool:
    """Whether an index starts with these fields."""
    meta = fields[0].model._meta
    if not meta.managed:
        return catalog.is_indexed(plan.alias, table, list(map(column_of, fields)))
    indexes = [each for each in [*meta.indexes, *meta.constraints] if not each.condition]
    starts = [*meta.unique_together, *(getattr(each, "fields", ()) for each in indexes)]
    starts += [[each.name for each in meta.pk_fields]]
    starts += [[each.name] for each in fields if each.db_index or each.unique]
    return any(
        len(names) >= len(fields)
        and all(n.lstrip("-") in (f.name, f.attname) for n, f in zip(names, fields, strict=False))
        for names in starts
    )

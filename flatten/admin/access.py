"""Who may look and who may act. Nobody may add, edit or delete the engine's rows."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db import Error
from django.http import HttpRequest

from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import bounded, lock_id

SQL = Blocks(__file__)


class ConsoleAdmin(admin.ModelAdmin):
    class Media:
        css = {"all": ["flatten/console.css"]}

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("flatten.view_table")

    def has_operate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("flatten.operate_table")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def operate(
        self, request: HttpRequest, plan: Plan, operation: Callable[[Plan, str], str]
    ) -> None:
        """Run `operation(plan, who)`, and show the user what it returns or why it failed."""
        try:
            with bounded(plan.alias):
                SQL.run(plan.alias, "one_press_at_a_time", lock=lock_id("console", plan.label))
                outcome, level = operation(plan, request.user.get_username()), messages.SUCCESS
        except Error as error:
            cause = str(error).strip().partition("\n")[0]
            outcome, level = f"Nothing was done to {plan.label}: {cause}", messages.ERROR
        self.message_user(request, outcome, level)

"""The log of what people did."""

from django.contrib import admin

from flatten.admin.rows import RowAdmin, TableFilter, TimeFilter
from flatten.admin.times import moment
from flatten.models.tables import Action


@admin.register(Action)
class ActionAdmin(RowAdmin):
    list_display = ("when", "who", "what", "table")
    list_display_links = None
    list_filter = (TableFilter, TimeFilter)
    search_fields = ("who", "what")
    ordering = ("-pk",)

    @admin.display(ordering="at")
    def when(self, action: Action) -> str:
        return moment(action.at)

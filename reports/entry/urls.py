from django.urls import path

from reports.entry.views import editing, report, templates
from reports.models import Author, Tag

urlpatterns = [
    path("reports/new/", editing.new, name="report_new"),
    path("reports/<int:pk>/", report.show, name="report"),
    path("reports/<int:pk>/edit/", editing.edit, name="report_edit"),
    path("reports/<int:pk>/delete/", editing.delete, name="report_delete"),
    path("authors/", editing.suggest, {"model": Author}, name="suggest_authors"),
    path("tags/", editing.suggest, {"model": Tag}, name="suggest_tags"),
    path("templates/", templates.index, name="templates"),
    path("templates/new/", templates.edit, name="template_new"),
    path("templates/<int:pk>/", templates.edit, name="template_edit"),
    path("templates/<int:pk>/delete/", templates.delete, name="template_delete"),
]

from django.urls import path

from reports.entry.views import editing, report, template_files, templates
from reports.models import Author, Subject, Tag

urlpatterns = [
    path("reports/new/", editing.edit, name="report_new"),
    path("reports/<int:pk>/", report.show, name="report"),
    path("reports/<int:pk>/edit/", editing.edit, name="report_edit"),
    path("suggest/authors/", editing.suggest, {"model": Author}, name="suggest_authors"),
    path("suggest/subjects/", editing.suggest, {"model": Subject}, name="suggest_subjects"),
    path("suggest/tags/", editing.suggest, {"model": Tag}, name="suggest_tags"),
    path("templates/", templates.index, name="templates"),
    path("templates/new/", templates.edit, name="template_new"),
    path("templates/upload/", template_files.upload, name="template_upload"),
    path("templates/<int:pk>/download/", template_files.download, name="template_download"),
    path("templates/<int:pk>/", templates.edit, name="template_edit"),
    path("templates/<int:pk>/delete/", templates.delete, name="template_delete"),
]

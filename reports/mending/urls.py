from django.urls import path

from reports.mending import bulk, deleting, names

urlpatterns = [
    path("reports/bulk/", bulk.act, name="bulk"),
    path("reports/<int:pk>/delete/", deleting.delete, name="report_delete"),
    path("deleted/", deleting.index, name="trash"),
    path("deleted/restore/", deleting.restore, name="restore"),
    path("names/", names.index, name="names"),
]

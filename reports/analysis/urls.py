from django.urls import path

from reports.analysis import links, views

urlpatterns = [
    path("", views.report_list, name="list"),
    path("dashboard/", views.dashboard, name="dashboard"),
    path("dashboard/section/", views.section, name="section"),
    path("subjects/", views.subjects, name="subjects"),
    path("subjects/<int:pk>/", views.subject, name="subject"),
    path("export/", views.export, name="export"),
    path("export/links/", links.manage, name="export_links"),
    path("export/links/<int:pk>/revoke/", links.revoke, name="export_link_revoke"),
    path("choices/", views.choices, name="choices"),
]

from django.urls import path

from reports.sharing import links, reading

team_patterns = [
    path("reports/<int:pk>/share/", links.of_report, name="report_share"),
    path("shared/", links.of_team, name="shared"),
    path("shared/<int:pk>/revoke/", links.revoke, name="report_link_revoke"),
]

public_patterns = [
    path("report/", reading.report, name="linked_report"),
    path("report/photos/<uuid:pk>-<str:size>.jpg", reading.photo, name="linked_photo"),
]

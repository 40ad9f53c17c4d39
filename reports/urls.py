from django.urls import include, path

from reports.analysis import links
from reports.notices import views as notices
from reports.sharing import urls as sharing
from reports.teams.urls import member_patterns

app_name = "reports"

# Each of these views is wrapped in `access.team_view`, which takes the slug.
team_patterns = [
    path("", include("reports.entry.urls")),
    path("", include("reports.mending.urls")),
    path("", include("reports.follow_ups.urls")),
    path("", include("reports.due.urls")),
    path("", include("reports.photos.urls")),
    path("", include(sharing.team_patterns)),
    path("", include(member_patterns)),
    path("", include("reports.analysis.urls")),
    path("", include("reports.importing.uploads.urls")),
]

urlpatterns = [
    path("", include("reports.teams.urls")),
    path("accounts/", include("reports.accounts.urls")),
    path("accounts/mail/", notices.choose, name="mail"),
    path("export/", links.fetch, name="linked_export"),
    path("", include(sharing.public_patterns)),
    path("teams/<slug:slug>/", include(team_patterns)),
]

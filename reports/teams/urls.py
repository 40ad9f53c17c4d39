from django.urls import path

from reports.teams.views import members, teams

urlpatterns = [
    path("", teams.home, name="home"),
    path("join/<str:secret>/", members.join, name="join"),
    path("teams/", teams.index, name="teams"),
    path("new-team/", teams.new, name="team_new"),
]

# Below a team's own address.
member_patterns = [
    path("members/", members.index, name="members"),
    path("members/<int:pk>/", members.change, name="member_change"),
    path("invitations/withdraw/", members.withdraw_older, name="invitations_withdraw"),
    path("invitations/<int:pk>/withdraw/", members.withdraw, name="invitation_withdraw"),
]

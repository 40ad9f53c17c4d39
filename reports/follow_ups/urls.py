from django.urls import path

from reports.follow_ups import views

urlpatterns = [
    path("follow-ups/", views.index, name="follow_ups"),
    path("follow-ups/<int:pk>/", views.show, name="follow_up"),
    path("follow-ups/<int:pk>/edit/", views.edit, name="follow_up_edit"),
    path("follow-ups/<int:pk>/reopen/", views.reopen, name="follow_up_reopen"),
    path("reports/<int:pk>/follow-up/", views.new, name="follow_up_new"),
    path("last-visit/", views.last_visit, name="last_visit"),
]

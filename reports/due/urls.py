from django.urls import path

from reports.due import views

urlpatterns = [
    path("due/", views.due, name="due"),
    path("schedules/", views.index, name="schedules"),
    path("schedules/new/", views.edit, name="schedule_new"),
    path("schedules/<int:pk>/", views.edit, name="schedule_edit"),
    path("schedules/<int:pk>/delete/", views.delete, name="schedule_delete"),
]

from django.urls import path

from reports.photos import views

urlpatterns = [
    path("photos/", views.upload, name="photo_upload"),
    path("photos/<uuid:pk>-<str:size>.jpg", views.fetch, name="photo"),
    path("reports/<int:pk>/remove-photo/", views.remove, name="photo_remove"),
]

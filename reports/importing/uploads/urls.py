from django.urls import path

from reports.importing.uploads import views

urlpatterns = [
    path("import/", views.index, name="import"),
    path("import/<int:pk>/", views.detail, name="import_detail"),
    path("import/<int:pk>/cancel/", views.cancel, name="import_cancel"),
    path("import/<int:pk>/undo/", views.undo, name="import_undo"),
    path("import/<int:pk>/rejects.csv", views.rejects, name="import_rejects"),
]

from django.contrib import admin
from django.urls import include, path

from tests.flatten.admin.shop.models import Parcel

admin.site.register(Parcel)

urlpatterns = [path("admin/", admin.site.urls), path("flatten/", include("flatten.urls"))]

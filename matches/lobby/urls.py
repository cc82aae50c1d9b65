from django.urls import path

from matches.views import home

urlpatterns = [path("lobby/", home, name="lobby")]

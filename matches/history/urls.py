from django.urls import path

from matches.history import views

urlpatterns = [
    path("history/", views.match_list, {"own": True}, name="history"),
    path("matches/", views.match_list, {"own": False}, name="public_matches"),
]

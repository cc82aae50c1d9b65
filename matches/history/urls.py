from django.urls import path

from matches.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("matches/", views.public_matches, name="public_matches"),
]

from django.urls import path

from matches.challenges import views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/<slug:key>/", views.challenge_page, name="challenge"),
    path("learn/<slug:key>/start/", views.start_challenge, name="start_challenge"),
]

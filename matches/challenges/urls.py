from django.urls import path

from matches.challenges import views
from matches.challenges.daily.views import daily, start_daily

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/<slug:key>/", views.challenge_page, name="challenge"),
    path("learn/<slug:key>/start/", views.start_challenge, name="start_challenge"),
    path("daily/", daily, name="daily"),
    path("daily/start/", start_daily, name="start_daily"),
]

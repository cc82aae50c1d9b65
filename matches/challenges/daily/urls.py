from django.urls import path

from matches.challenges.daily import views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/start/", views.start_daily, name="start_daily"),
]

from django.urls import path

from matches.replays.views import history

urlpatterns = [path("history/", history, name="history")]

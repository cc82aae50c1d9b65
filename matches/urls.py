from django.urls import path

from matches import views
from matches.guide.views import how_to_play
from matches.replays.views import history

urlpatterns = [
    path("", views.home, name="home"),
    path("play/bot/", views.bot_loadout, name="bot_loadout"),
    path("m/<slug:code>/", views.match_page, name="match"),
    path("m/<slug:code>/log/<int:last>/", views.match_log, name="match_log"),
    path("history/", history, name="history"),
    path("how-to-play/", how_to_play, name="how_to_play"),
]

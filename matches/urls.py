from django.urls import include, path

from matches import front_page, views
from matches.api.reference import reference
from matches.balance.publishing.public import patch_list, patch_notes
from matches.coach.habit_views import habits
from matches.lobby import rooms

urlpatterns = [
    path("", front_page.home, name="home"),
    path("play/bot/", views.bot_loadout, name="bot_loadout"),
    path("m/<slug:code>/", views.match_page, name="match"),
    path("m/<slug:code>/log/<int:last>/", views.match_log, name="match_log"),
    path("m/<slug:code>/ready/", rooms.take_seat, name="take_seat"),
    path("m/<slug:code>/options/", rooms.configure_room, name="configure_room"),
    path("m/<slug:code>/name/", rooms.name_in_room, name="name_in_room"),
    path("m/<slug:code>/turn-away/", rooms.turn_away, name="turn_away"),
    path("m/<slug:code>/leave/", rooms.leave_room, name="leave_room"),
    path("play/check/", views.check_build, name="check_build"),
    path("play/invite/", rooms.open_room, name="open_room"),
    path("", include("matches.lobby.urls")),
    path("", include("matches.ladder.urls")),
    path("", include("matches.coach.urls")),
    path("", include("matches.history.urls")),
    path("", include("matches.replay.urls")),
    path("", include("matches.share.urls")),
    path("", include("matches.debug.urls")),
    path("", include("matches.guide.urls")),
    path("", include("matches.challenges.urls")),
    path("", include("matches.climb.urls")),
    path("", include("matches.party.urls")),
    path("", include("matches.chat.urls")),
    path("", include("matches.reports.urls")),
    path("", include("matches.friends.urls")),
    path("api/", reference, name="api_reference"),
    path("habits/", habits, name="habits"),
    path("patches/", patch_list, name="patch_list"),
    path("patches/<int:number>/", patch_notes, name="patch_notes"),
]

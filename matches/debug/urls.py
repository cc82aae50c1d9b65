from django.urls import path

from matches.debug import views

urlpatterns = [
    path("m/<slug:code>/debug/", views.live_panel, name="debug_live"),
    path("m/<slug:code>/replay/debug/", views.replay_panel, name="debug_replay"),
    path("m/<slug:code>/replay/scenario/", views.scenario, name="replay_scenario"),
]

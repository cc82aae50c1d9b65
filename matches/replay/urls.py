from django.urls import path

from matches.replay import views

urlpatterns = [
    path("m/<slug:code>/replay/", views.replay_page, name="replay"),
    path("m/<slug:code>/replay/reel/", views.reel, name="replay_reel"),
    path("m/<slug:code>/replay.json", views.download, name="replay_download"),
]

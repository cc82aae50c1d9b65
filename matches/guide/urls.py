from django.urls import path

from matches.guide import views

urlpatterns = [
    path("how-to-play/", views.how_to_play, name="how_to_play"),
    path("champions/", views.champions, name="champions"),
    path("champions/<slug:champion>/", views.champion, name="champion"),
    path("items/", views.items, name="items"),
]

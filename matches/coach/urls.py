from django.urls import path

from matches.coach import views

urlpatterns = [
    path("m/<slug:code>/review/", views.review_page, name="review"),
    path("m/<slug:code>/review/learn/", views.walk_page, name="review_walk"),
    path("m/<slug:code>/coach/", views.summary, name="coach"),
    path("m/<slug:code>/coach/<int:number>/", views.turn, name="coach_turn"),
    path("m/<slug:code>/coach/<int:number>/try-again/", views.try_again, name="try_again"),
]

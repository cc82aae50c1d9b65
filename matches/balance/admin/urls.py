from django.urls import path

from matches.balance.admin import views

urlpatterns = [
    path("check/", views.check, name="check"),
    path("history/", views.history, name="history"),
    path("discard/", views.discard, name="discard"),
]

from django.urls import path

from matches.balance.simulation import views

urlpatterns = [
    path("", views.page, name="simulate"),
    path("start/", views.start, name="start_simulation"),
    path("<int:number>/", views.page, name="simulation"),
    path("<int:number>/progress/", views.progress, name="simulation_progress"),
    path("<int:number>/cancel/", views.cancel, name="cancel_simulation"),
]

from django.urls import path

from matches.balance.publishing import views

urlpatterns = [
    path("publish/", views.publish, name="publish"),
    path("releases/", views.releases, name="releases"),
    path("releases/<int:number>/roll-back/", views.roll_back, name="roll_back"),
]

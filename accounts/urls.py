from allauth.account import views as allauth
from django.urls import path

urlpatterns = [
    path("sign-in/", allauth.login, name="account_login"),
    path("sign-up/", allauth.signup, name="account_signup"),
]

from django.urls import path

from matches.balance.calculator.views import calculator

urlpatterns = [path("calculator/", calculator, name="calculator")]

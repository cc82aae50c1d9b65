from django.urls import path

from matches.balance.spreadsheets import views

urlpatterns = [
    path("", views.spreadsheets, name="spreadsheets"),
    path("apply/", views.apply, name="spreadsheets_apply"),
    path("export/<slug:name>.<slug:kind>", views.export, name="spreadsheets_export"),
]

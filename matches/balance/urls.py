from django.urls import URLPattern, URLResolver, include, path

app_name = "balance"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("matches.balance.admin.urls")),
    path("", include("matches.balance.calculator.urls")),
    path("", include("matches.balance.publishing.urls")),
    path("simulate/", include("matches.balance.simulation.urls")),
    path("spreadsheets/", include("matches.balance.spreadsheets.urls")),
]

from django.urls import URLPattern, URLResolver, include, path

app_name = "balance"
urlpatterns: list[URLPattern | URLResolver] = [
    path("simulate/", include("matches.balance.simulation.urls")),
]

from django.urls import path

from matches.balance.admin import views as draft
from matches.balance.calculator import views as calculator
from matches.balance.publishing import views as publishing
from matches.balance.simulation import views as simulation
from matches.balance.spreadsheets import views as spreadsheets

app_name = "balance"
urlpatterns = [
    path("check/", draft.check, name="check"),
    path("history/", draft.history, name="history"),
    path("discard/", draft.discard, name="discard"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("publish/", publishing.publish, name="publish"),
    path("releases/", publishing.releases, name="releases"),
    path("releases/<int:number>/roll-back/", publishing.roll_back, name="roll_back"),
    path("simulate/", simulation.page, name="simulate"),
    path("simulate/start/", simulation.start, name="start_simulation"),
    path("simulate/<int:number>/", simulation.page, name="simulation"),
    path("simulate/<int:number>/progress/", simulation.progress, name="simulation_progress"),
    path("simulate/<int:number>/cancel/", simulation.cancel, name="cancel_simulation"),
    path("simulate/<int:number>/accept/", simulation.accept, name="accept_modifiers"),
    path("spreadsheets/", spreadsheets.spreadsheets, name="spreadsheets"),
    path("spreadsheets/apply/", spreadsheets.apply, name="spreadsheets_apply"),
    path("spreadsheets/export/<slug:name>.<slug:kind>", spreadsheets.export, name="spreadsheets_export"),
]

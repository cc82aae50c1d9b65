from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class ChallengesConfig(AppConfig):
    name = "matches.challenges"
    verbose_name = gettext_lazy("Challenges")

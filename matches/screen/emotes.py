"""All that players can say to each other."""

from django.utils.translation import gettext_lazy as _

EMOTES = {
    "hello": _("Good luck!"),
    "nice": _("Nice read!"),
    "oops": _("Oops."),
    "saw_it": _("Saw that coming."),
    "thinking": _("Hmm…"),
    "gg": _("Good game!"),
}
SECONDS_BETWEEN_EMOTES = 2

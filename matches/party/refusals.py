"""The reasons for which a party refuses a request. They are raised and shown like a match's."""

from django.utils.translation import gettext_lazy as _

PARTY_MESSAGES = {
    "party_over": _("This party is over."),
    "party_begun": _("This party has already begun."),
    "party_not_begun": _("This party has not begun yet."),
    "party_full": _("This party is full. It holds 64 players."),
    "party_removed": _("The host has removed you from this party."),
    "party_shut_out": _("You cannot join this party."),
    "party_no_bots": _("The host of this party does not allow bots."),
    "party_bot_as_host": _("A bot cannot be the host."),
    "party_eliminated": _("You are out of this knock-out, so you cannot come back."),
    "party_not_host": _("Only the host can do that."),
    "party_host_here": _("The host is here, so you cannot take over."),
    "party_not_member": _("That player is not in this party."),
    "party_not_removable": _("A host cannot be removed."),
    "party_is_member": _("They have joined the party. To remove them, tap their name under “Who is in”."),
    "party_too_few": _("A party needs at least two players."),
    "party_bad_terms": _("Those settings are not on offer."),
    "party_too_late": _("That result can no longer be changed."),
    "party_no_draws": _("This kind of party has no draws."),
    "party_needs_final": _("A knock-out ends with its final. Settle its matches, or cancel it."),
    "party_predictions_closed": _("Predictions on that match are closed."),
    "party_own_match": _("You cannot predict your own match."),
}

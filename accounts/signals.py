from django.dispatch import Signal

# Sent with `guest` and `user`, in the transaction that then deletes the guest. A receiver may return
# a message for the player, or raise `AdoptionRefusedError` with one.
guest_adopted = Signal()


class AdoptionRefusedError(Exception):
    """Signing in now would cost the player something, so they stay a guest."""

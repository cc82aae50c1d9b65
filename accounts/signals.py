from django.dispatch import Signal

# Sent with `guest` and `user`, in the transaction that then deletes the guest.
guest_adopted = Signal()

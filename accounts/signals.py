from django.dispatch import Signal

# Sent with `user`, inside the transaction, just before an account or an idle guest is deleted.
leaving = Signal()

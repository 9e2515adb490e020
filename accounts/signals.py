from django.dispatch import Signal

# Sent with `user`, inside the transaction, just before an account or an idle guest is deleted.
leaving = Signal()

# Sent likewise before that, for taking the locks that must come before any table's.
about_to_leave = Signal()

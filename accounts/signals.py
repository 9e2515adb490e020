from django.dispatch import Signal

# Sent with `user`, inside the transaction, just before an account or an idle guest is deleted.
leaving = Signal()

# Sent likewise before that, for taking the locks that must come before any table's.
about_to_leave = Signal()

# Sent in this order with `guest` and `user`, in the transaction that moves what a guest has to an account.
# Each app follows them in its `guests` module.
about_to_merge = Signal()  # For taking the locks that must come before any table's.
merging = Signal()  # A receiver moves its rows. It may return the paths of pages that stay with the guest.
merged = Signal()  # For rows that follow those pages. `left_behind` has the paths.

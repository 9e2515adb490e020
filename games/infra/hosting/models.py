from django.db import models


class Process(models.Model):
    """A `serve` or `work` that is running, or was until it was killed."""

    machine = models.TextField()
    data_dir = models.TextField()
    uses_redis = models.BooleanField()
    secret_key = models.CharField(max_length=16, help_text="A fingerprint, not the key.")
    vapid_key = models.CharField(max_length=16, help_text="A fingerprint, not the key.")
    seen_at = models.DateTimeField(help_text="By the database's clock.")

    def __str__(self) -> str:
        return f"{self.machine}:{self.data_dir}"

from django.db import models


class Task(models.Model):
    """One run of a job that is still owed."""

    job = models.CharField(max_length=60)
    key = models.CharField(max_length=120)
    lane = models.CharField(max_length=10)
    due_at = models.DateTimeField()
    ticket = models.CharField(max_length=16, help_text="New at each scheduling, even during a run.")
    worker = models.CharField(max_length=16, blank=True)
    leased_until = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "key"], name="one_task_a_key")]
        indexes = [models.Index(fields=["lane", "due_at"])]

    def __str__(self) -> str:
        return f"{self.job} {self.key}"


class Pulse(models.Model):
    """The one row that says when a worker was last alive."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()

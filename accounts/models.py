from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    is_program = models.BooleanField("played by a program", default=False)
    bot = models.CharField(max_length=10, blank=True, help_text="The site's own bot that plays this account.")
    time_zone = models.CharField(max_length=64, default="UTC")
    chime = models.BooleanField("chime on my turn", default=True)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="unique_name_in_any_case")]

    def get_absolute_url(self) -> str:
        return f"/players/{self.username}/"


class Block(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    whom = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "whom"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.by} blocks {self.whom}"

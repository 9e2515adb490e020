from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import leaving
from games.apps.history import ratings
from games.apps.notices.services import forget_name


@receiver(leaving)
def keep_opponents_ratings(user: User, **kwargs: Any) -> None:
    ratings.leave_behind(user)


@receiver(leaving)
def take_name_out_of_notices(user: User, **kwargs: Any) -> None:
    forget_name(user.username)

import re
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import leaving
from games.history import ratings
from games.notices.models import Kind, Notice


@receiver(leaving)
def keep_opponents_ratings(user: User, **kwargs: Any) -> None:
    ratings.leave_behind(user)


@receiver(leaving)
def take_name_out_of_notices(user: User, **kwargs: Any) -> None:
    """A table's notices go with the seat. These kinds can also name someone who holds none."""
    name = re.compile(rf"(?<![\w-]){re.escape(user.username)}(?![\w-])")
    notices = Notice.objects.filter(kind__in=[Kind.INVITATION, Kind.LEAGUE], text__contains=user.username)
    for notice in notices:
        notice.text = name.sub("A former player", notice.text)
    Notice.objects.bulk_update(notices, ["text"], batch_size=500)

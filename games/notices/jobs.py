from games.due.registry import job
from games.notices.models import Notice


@job("notices.dispatch")
def dispatch(key: str) -> None:
    Notice.objects.filter(user=int(key)).update(mail_owed=False, push_owed=False)

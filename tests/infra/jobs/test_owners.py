"""The site's own jobs: whose they are, and which lanes they share."""

import pytest
from django.test import Client

from accounts import tokens
from games.infra.jobs.models import Task
from games.infra.jobs.registry import JOBS, Lane

pytestmark = pytest.mark.django_db


def test_a_bot_works_for_the_address_and_account_that_opened_its_table(ada, ben):
    for user, address in [(ada, "2001:db8::1"), (ben, "2001:db8::2"), (ben, "192.0.2.1")]:
        client = Client(REMOTE_ADDR=address, headers={"Authorization": f"Bearer {tokens.issue(user, 'a')}"})
        client.post("/api/v1/tables", {"game": "moon", "seats": 2, "bots": ["easy"]}, "application/json")
    first, neighbour, elsewhere = (
        task.owner for task in Task.objects.filter(job="tables.bots").order_by("pk")
    )
    assert first.group == neighbour.group != elsewhere.group
    assert [first.member, neighbour.member] == [str(ada.pk), str(ben.pk)]
    assert "192.0.2.1" not in elsewhere.group


def test_reviews_leagues_and_bots_share_no_thread_with_ratings_notices_or_deadlines():
    slow = {
        job.lane for name, job in JOBS.items() if name in ("coach.review", "tables.bots", "leagues.calendar")
    }
    prompt = [JOBS[name].lane for name in ("history.count", "tables.alert", "tables.watch")]
    assert len(slow) == len(set(prompt)) == 3
    assert not slow & set(prompt)


def test_the_lane_of_deadlines_holds_only_work_that_is_never_given_up():
    assert [job.name for job in JOBS.values() if job.lane == Lane.QUICK and not job.vital] == []

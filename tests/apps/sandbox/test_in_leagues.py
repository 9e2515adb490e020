"""An organiser's switch reaches the league's tables."""

import pytest

from games.apps.tables.models import Table
from games.infra.jobs.running import run_all_due
from tests.apps.leagues.steps import close_signup


@pytest.mark.parametrize("is_off", [True, False])
def test_an_organiser_can_switch_the_sandbox_off(client, ada, ben, is_off):
    client.force_login(ada)
    terms = client.get("/leagues/new/?game=comet").context["form"]
    form = {field.name: field.value() or "" for field in terms} | {"name": "Ice Cup", "seats": 2}
    form["sandbox_off"] = "on" if is_off else ""
    league = client.post("/leagues/new/?game=comet", form, follow=True).context["league"]
    for user in (ada, ben):
        client.force_login(user)
        client.post(f"{league.get_absolute_url()}enter/")
    close_signup(league)
    run_all_due()
    assert Table.objects.get().has_sandbox is not is_off

from tests.apps.leagues.steps import accounts, found, started


def test_the_list_has_the_largest_first_and_can_be_paged(as_ada, ben):
    small, large = found(ben, name="Small"), found(ben, accounts(3), name="Large", by_invitation=True)
    answer = as_ada.get("leagues")
    assert [league["slug"] for league in answer.json()] == [large.slug, small.slug]
    assert large.key not in answer.text + as_ada.get(f"leagues/{large.slug}").text
    assert [league["slug"] for league in as_ada.get("leagues?offset=1").json()] == [small.slug]
    assert as_ada.get(f"leagues?offset={10**30}").json()["detail"].startswith("offset: ")


def test_a_league_has_its_standings_and_games_that_can_be_watched(as_ada, ben):
    players = accounts(4)
    league = as_ada.get(f"leagues/{started(ben, players).slug}").json()
    [group] = league["groups"]
    assert (league["status"], league["organiser"]) == ("playing", "ben")
    assert {row["player"] for row in group["standings"]} >= {player.username for player in players}
    assert as_ada.get(f"tables/{group['games'][0]['table']}").json()["status"] == "playing"

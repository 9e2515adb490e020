from games.apps.tables import play
from games.titles.planetoria.rules.sets import NEWEST
from tests.playing import draw_table, fresh, seat_view, start


def test_after_a_resignation_each_player_sees_the_others_cards(ada, ben):
    table = start(ada, ben, game="planetoria")
    assert seat_view(table, 1).view.enemy.secrets is None
    play.resign(table.code, ada, 0)
    view = seat_view(table, 1).view
    assert (view.seat, view.enemy.secrets) == (1, seat_view(table, 0).view.own.secrets)
    assert 'id="pl-stack-0-picket"' in (page := draw_table(fresh(table), ben))
    life = NEWEST["halcyon"].life
    assert f"<b>{life}/{life}</b>" in page, "the result shows a planet's life, not the stored 0"

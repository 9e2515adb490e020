import msgspec
from django.db import migrations

from games.core.engine.chance import SeededChance
from games.titles.registry import GAMES


def is_making_last_claims(game, state):
    if state.public.phase != "claim":
        return False
    trial = game.copy(state)
    for seat in game.to_move(state):
        game.play(trial, seat, "confirm", SeededChance("trial"))
    return not game.to_move(trial)


def move_to_new_rules(apps, schema_editor):
    """Running Moon games go on under version 2, which differs from 1 only in the last round's claims.

    A game that is making those very claims stays under version 1, or its record would not replay.
    """
    tables = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    running = tables.filter(game="moon", status="playing", rules_version=1)
    for pk in list(running.values_list("pk", flat=True)):
        game, table = GAMES["moon"], tables.filter(pk=pk)
        snapshot = msgspec.json.decode(table.values_list("snapshot", flat=True).get())
        state = game.decode(msgspec.json.encode(snapshot["state"]), snapshot["state_format"])
        if is_making_last_claims(game, state):
            game.use_rules(state, 1)
            snapshot |= {"state": state, "state_format": game.state_format}
            table.update(snapshot=msgspec.json.encode(snapshot))
        else:
            table.update(rules_version=2)


class Migration(migrations.Migration):

    dependencies = [
        ("history", "0002_rate_ties_again"),
        ("tables", "0002_leniency"),
    ]

    operations = [migrations.RunPython(move_to_new_rules, migrations.RunPython.noop)]

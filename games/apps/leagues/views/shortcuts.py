from django.shortcuts import get_object_or_404

from games.apps.leagues.models import League
from games.apps.tables.catalogue import require_installed


def find_league(slug: str) -> League:
    league = get_object_or_404(League.objects.select_related("organiser", "deputy"), slug=slug)
    require_installed(league.game)
    return league

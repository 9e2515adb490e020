from django.shortcuts import get_object_or_404

from games.apps.leagues.models import League
from games.titles.registry import BOARDS


def find_league(slug: str) -> League:
    leagues = League.objects.filter(game__in=BOARDS).select_related("organiser", "deputy")
    return get_object_or_404(leagues, slug=slug)

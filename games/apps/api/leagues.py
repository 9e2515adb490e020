"""The league routes. They only read."""

from django.utils.translation import gettext as _
from ninja import Router
from ninja.errors import HttpError
from ninja.params.functions import Query

from games.apps.api.auth import TokenRequest
from games.apps.api.errors import responses
from games.apps.leagues import public

router = Router(tags=["Leagues"])


@router.get("leagues", response=responses(list[public.LeagueSummary], 422))
def list_leagues(
    request: TokenRequest, offset: int = Query(0, ge=0, le=1_000_000, description="How many to pass over.")
) -> list[public.LeagueSummary]:
    """Up to 100 leagues with their current seasons, the largest first."""
    return public.leagues(offset)


@router.get("leagues/{slug:slug}", response=responses(public.LeagueDetail, 404, 409))
def get_a_league(request: TokenRequest, slug: str) -> public.LeagueDetail:
    """A league with its current season's groups, standings and games, and its past champions."""
    if (league := public.league(slug)) is None:
        raise HttpError(404, _("There is no such league."))
    return league

from slow_orbit_comet import TITLE

from games.core.testing import check_title


def test_comet_holds_to_the_contract() -> None:
    check_title(TITLE)

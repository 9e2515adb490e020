"""What each adventure's sheet is still expected to score, by fixed weights. `easy` plays by these."""

from games.titles.moon.bot.estimates.colony import ColonyEstimator
from games.titles.moon.bot.estimates.estimator import Estimator
from games.titles.moon.bot.estimates.journey import JourneyEstimator
from games.titles.moon.bot.estimates.launch import LaunchEstimator
from games.titles.moon.bot.estimates.mine import MineEstimator

ESTIMATORS: dict[str, Estimator] = {
    "1": LaunchEstimator(),
    "2": JourneyEstimator(),
    "3": ColonyEstimator(),
    "4": MineEstimator(),
}

"""Each adventure's judge."""

from games.titles.moon.bot.judge import Judge
from games.titles.moon.bot.judges.battle import BattleJudge
from games.titles.moon.bot.judges.colony import ColonyJudge
from games.titles.moon.bot.judges.dome import DomeJudge
from games.titles.moon.bot.judges.escape import EscapeJudge
from games.titles.moon.bot.judges.journey import JourneyJudge
from games.titles.moon.bot.judges.launch import LaunchJudge
from games.titles.moon.bot.judges.mine import MineJudge
from games.titles.moon.bot.judges.virus import VirusJudge
from games.titles.moon.rules.adventures import ADVENTURES

JUDGES: dict[str, Judge] = {
    "1": LaunchJudge(ADVENTURES["1"]),
    "2": JourneyJudge(ADVENTURES["2"]),
    "3": ColonyJudge(ADVENTURES["3"]),
    "4": MineJudge(ADVENTURES["4"]),
    "5": DomeJudge(ADVENTURES["5"]),
    "6": VirusJudge(ADVENTURES["6"]),
    "7": EscapeJudge(ADVENTURES["7"]),
    "8": BattleJudge(ADVENTURES["8"]),
}

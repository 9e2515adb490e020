"""How each adventure's sheet is drawn and worded, by the value of the table's option."""

from games.titles.moon.board.sheets.battle import BattleDesign
from games.titles.moon.board.sheets.colony import ColonyDesign
from games.titles.moon.board.sheets.design import Design
from games.titles.moon.board.sheets.dome import DomeDesign
from games.titles.moon.board.sheets.escape import EscapeDesign
from games.titles.moon.board.sheets.journey import JourneyDesign
from games.titles.moon.board.sheets.launch import LaunchDesign
from games.titles.moon.board.sheets.mine import MineDesign
from games.titles.moon.board.sheets.virus import VirusDesign

DESIGNS: dict[str, Design] = {
    "1": LaunchDesign(),
    "2": JourneyDesign(),
    "3": ColonyDesign(),
    "4": MineDesign(),
    "5": DomeDesign(),
    "6": VirusDesign(),
    "7": EscapeDesign(),
    "8": BattleDesign(),
}

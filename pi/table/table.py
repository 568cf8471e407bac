"""The table's parts. Each group of scenes picks from them, in its `__init__`, what it needs."""

from dataclasses import dataclass
from random import Random

from hardware.panel import Panel
from pi.store import Store
from pi.table.camera.choice import CameraChoice
from pi.table.camera.tray_camera import TrayCamera
from pi.table.games import GameKeeper
from pi.table.known_dice import KnownDice
from pi.table.lineup import Lineup
from pi.table.preferences import Preferences
from pi.table.stage import Stage


@dataclass(frozen=True, kw_only=True, eq=False)
class Table:
    stage: Stage
    panel: Panel
    camera: TrayCamera
    cameras: CameraChoice
    dice: KnownDice
    preferences: Preferences
    store: Store
    lineup: Lineup
    games: GameKeeper
    random: Random

"""Putting a table together from the settings, and choosing what it shows first."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from display import Window
from display.words import animal_name
from hardware import board, power
from hardware.mock import MockCamera
from pi import paths, rig, settings
from pi.app.routes import TableRoutes
from pi.problems import BadInput, describe
from pi.scenes.common.dialogs import Notice
from pi.scenes.settings import welcome
from pi.stick.restoring import restore_if_asked
from pi.store import Store
from pi.store.players import name_key
from pi.table import corrections
from pi.table.adjusting import adjust
from pi.table.camera.choice import CameraChoice
from pi.table.camera.feed import CameraFeed, ReadingSettings
from pi.table.camera.tray_camera import TrayCamera
from pi.table.games import GameKeeper
from pi.table.known_dice import KnownDice
from pi.table.lineup import Lineup
from pi.table.preferences import Preferences
from pi.table.stage import Stage
from pi.table.table import Table
from pi.table.voice.voices import Voice, find_voices
from rules import Face, Game
from rules.messages import msg
from rules.terms import MOST_IN_A_SIDE
from vision.image_set import ReaderChooser
from vision.reading import Viewpoint
from vision.taught.quilt import QuiltSet
from vision.taught.storage import TaughtSet, TaughtSetError, TaughtSets

#: Seconds to wait for a screen to appear while the Pi boots.
SCREEN_PATIENCE = 20.0
#: Who plays a game with no window and no `--players`, where nobody can be asked.
STAND_INS = ("Fox", "Frog")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the command line asks for."""

    camera: str | None = None
    #: Whether that camera was chosen on the screen.
    picked: bool = False
    view: Viewpoint | None = None
    seed: int | None = None
    language: str | None = None
    settings_file: Path | None = None
    game: Game | None = None
    just_dice: bool = False
    players: Sequence[str] = ()
    options: Mapping[str, object] = field(default_factory=dict)
    #: No window, no real pins, and time passed in.
    unseen: bool = False
    #: Whether the family's settings, games and dice are read and written.
    at_home: bool = True


@contextmanager
def open_table(plan: Plan) -> Iterator[Table]:
    """Raises BadInput, or DisplayError if there is no screen."""
    restored = restore_if_asked() if plan.at_home else ""
    chosen, complaints = _settings(plan)
    camera_name = plan.camera or chosen.camera
    camera = rig.open_camera(chosen, camera_name, plan.seed)
    mock = isinstance(camera, MockCamera)
    file = None if mock or camera.paced else Path(camera_name)
    # A recording's rolls are not the family's, so its games stay out of their record book.
    at_home = plan.at_home and not file
    own_file = (plan.settings_file or paths.settings_file()) if at_home else None
    preferences = Preferences(chosen, own_file, real_camera=camera.paced)
    taught_sets = TaughtSets(paths.taught_folder())
    view = plan.view
    if file:
        view, taught = _beside(file, plan.view, taught_sets)
    else:
        taught = _taught(taught_sets, chosen.quilt_set, complaints)
    if view:
        preferences.assume(view=view)
    if plan.language:
        preferences.assume(language=plan.language)

    now = preferences.now
    clock: Callable[[], float] = (lambda: stage.now) if plan.unseen else time.monotonic

    def voices(code: str) -> list[Voice]:
        return [] if plan.unseen else find_voices(now.voice, paths.voices_folder(), code)

    def animals() -> dict[str, str]:
        session = table.games.session
        known = (*table.lineup.faces, *(session.saved.people if session else ()))
        return {player.name: animal_name(player.animal) for player in known}

    with ExitStack() as parts:
        store = parts.enter_context(Store(paths.store_file() if at_home else None))
        if store.in_use:
            raise BadInput(f"{paths.store_file()}: {store.warning}")
        stage: Stage = Stage(
            parts.enter_context(_window(now, plan.unseen)),
            preferences,
            voices,
            animals,
            can_switch_off=not plan.unseen and power.can_switch_off(),
        )
        parts.callback(lambda: stage.caller.close())
        panel = parts.enter_context(closing(rig.open_panel(now, clock, mock=plan.unseen)))
        lineup = Lineup(store)
        tray = TrayCamera(CameraFeed(camera, ReadingSettings(), now.die_size or None), preferences)
        can_change = not (board.is_pi() or plan.unseen or file)
        cameras = CameraChoice(
            stage, tray, preferences, camera_name, can_change=can_change, picked=plan.picked
        )
        preferences.watch(partial(adjust, stage.window, camera))
        dice = KnownDice(taught_sets, taught, preferences, tray.thrower)

        def keep_frame(shot: corrections.Shot, faces: Sequence[Face]) -> None:
            if at_home and preferences.now.keep_corrections:
                room = preferences.now.corrections_mb * 1_000_000
                prefix = "" if tray.real else "mock-"
                corrections.keep(
                    shot, faces, dice.reading_settings, paths.corrections_folder(), room, prefix
                )

        table: Table = Table(
            stage=stage,
            panel=panel,
            camera=tray,
            cameras=cameras,
            dice=dice,
            preferences=preferences,
            store=store,
            lineup=lineup,
            games=GameKeeper(store, keep_frame),
            random=Random(None if plan.seed is None else f"table {plan.seed}"),
        )
        first_start = at_home and not (
            plan.unseen or chosen.welcomed or chosen.set_up or complaints
        )
        _first_scenes(table, plan, complaints, first_start)
        if restored:
            stage.push(Notice(stage, msg("Restore a backup"), restored, art="disk"))
        yield table


def _settings(plan: Plan) -> tuple[settings.Settings, list[str]]:
    """A slip in the table's own file is shown on the screen; one in a named file is refused."""
    if plan.settings_file:
        if not plan.settings_file.exists():
            raise BadInput(f"{plan.settings_file}: no such file")
        try:
            return settings.load(plan.settings_file), []
        except settings.SettingsError as error:
            raise BadInput(str(error)) from None
    return settings.load_what_is_good() if plan.at_home else (settings.Settings(), [])


def _beside(
    file: Path, view: Viewpoint | None, taught_sets: TaughtSets
) -> tuple[Viewpoint, TaughtSet | None]:
    """The view and the dice that a recording's `set.toml` gives."""
    folder = file if file.is_dir() else file.parent
    readers = ReaderChooser(view=view, taught_sets=taught_sets.load_any)
    try:
        return view or readers.setup(folder).view, readers.dice(folder)
    except ValueError as error:
        raise BadInput(str(error)) from None


def _taught(taught_sets: TaughtSets, name: str, complaints: list[str]) -> QuiltSet | None:
    try:
        return taught_sets.load(name) if name else None
    except (OSError, TaughtSetError) as error:
        complaints.append(describe(error))
        return None


def _window(now: settings.Settings, unseen: bool) -> Window:
    return Window(
        fullscreen=board.is_pi() if now.fullscreen == "auto" else now.fullscreen,
        rotation=now.rotation if isinstance(now.rotation, int) else None,
        animations=now.animations and not unseen,
        sounds=now.sound,
        volume=now.volume / 100,
        sound_device=now.sound_device,
        dim_after=now.dim_minutes * 60,
        long_press=now.long_press,
        hidden=unseen,
        patience=SCREEN_PATIENCE if board.is_pi() else 0.0,
    )


def _seat(table: Table, words: Sequence[str]) -> None:
    """Each word is a name, or a side such as `Ann+Cy`. Nobody is added unless all is well."""
    seats = [list(_names_in(word, table.lineup)) for word in words]
    names = [name for seat in seats for name in seat]
    if not all(names):
        raise BadInput("--players: a side is written like Ann+Cy")
    if len(set(map(name_key, names))) < len(names):
        raise BadInput("--players: two players have the same name")
    if max(map(len, seats)) > MOST_IN_A_SIDE:
        raise BadInput(f"--players: a side has at most {MOST_IN_A_SIDE} people")
    table.lineup.seat_by_name(seats)


def _names_in(word: str, lineup: Lineup) -> Iterator[str]:
    """A `+` parts two names, unless it is within the name of someone whom the table knows."""
    parts = word.split("+")
    while parts:
        known = (n for n in range(len(parts), 1, -1) if lineup.named("+".join(parts[:n])))
        count = next(known, 1)
        yield "+".join(parts[:count]).strip()
        del parts[:count]


def _needs_set_up(table: Table, plan: Plan) -> bool:
    """A game that was asked for may begin without it, but never on a guess at the view."""
    view = plan.view or (not table.cameras.is_new and settings.stated_view(plan.settings_file))
    return table.cameras.needs_set_up and not (view and (plan.game or plan.just_dice))


def _first_scenes(table: Table, plan: Plan, complaints: list[str], first_start: bool) -> None:
    """The last to be pushed is the first to be seen."""
    stage, routes = table.stage, TableRoutes(table)
    home = routes.home
    stage.push(home)
    if plan.players:
        _seat(table, plan.players)
    elif plan.game and plan.unseen and not table.lineup.seats:
        _seat(table, STAND_INS)
    if plan.game and (plan.players or plan.unseen):
        routes.play(table.games.begin(plan.game, table.lineup.seats, plan.options))
    elif plan.just_dice:
        routes.just_dice()
    elif plan.game:
        table.stage.push(home.game_menu(plan.game, plan.options))
    elif first_start and not table.lineup.people:
        stage.push(home.first_players())
    if _needs_set_up(table, plan):
        routes.set_up()
    if first_start and not (plan.game or plan.just_dice):
        stage.push(welcome(table))

    if complaints:
        stage.push(
            Notice(stage, msg("Some settings cannot be used"), *complaints[:3], art="settings")
        )
    if fault := table.panel.fault:
        stage.push(Notice(stage, msg("The buttons are not working"), fault.problem, fault.fix))

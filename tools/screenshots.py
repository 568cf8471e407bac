"""Regenerates the pictures in the README and the manual: `python -m tools.screenshots`.

Each is the real application's screen. A seeded game is wound forward, and its last throw is made
on the mock camera and read by the real reader. The moving picture is a whole game played that way.

`--every FOLDER` draws every kind of screen in its hard cases instead, to be looked through, and
`--strips FOLDER` a strip of frames across each kind of move.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from display import Window
from display.motion import BEAT_SECONDS
from display.views import GameView
from pi import language
from pi.app.assembly import Plan, open_table
from pi.app.loop import Loop
from pi.table.table import Table
from rules import GAMES, Move, parse_move
from tools.hands import Hands, mock_of
from tools.sample_views import FRIENDS, beats, every_view, played

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
SIZES = ((800, 480), (1920, 1080), (1280, 720))
#: Seconds: between two pictures of the film, and the longest that a move may take to count.
STEP, PATIENCE = 0.1, 8.0

#: The shares of a beat that a strip shows.
STRIP = (0.2, 0.5, 0.8, 1.0)

#: The moving picture: Target Twelve for two points, with a stay, a fall and an exact 12.
FILM = (
    *("roll 2 3", "roll 1 4", "stay", "roll 4 4", "roll 3 4"),
    *("roll 4 5", "stay", "roll 6 6"),
)
FILM_TARGET = 2
#: Seconds that the next player's call stays up in it, and that the winner does.
FILM_PAUSE, FILM_END = 0.6, 3.0


@dataclass(frozen=True)
class Shot:
    """The first throw of a seeded game that leaves a position which shows the board well."""

    game: str
    seats: int = 2
    seed: int = 1
    shows_well: Callable[[Any], bool] = lambda state: True


#: By the picture's name. A game that is not here is shown at its first throw.
SHOTS = {name: Shot(name, max(2, game.min_players)) for name, game in GAMES.items()} | {
    "table": Shot("pig", 2, 7, lambda s: min(s.scores) > 30 and s.at_risk > 11),
    "bug": Shot("bug", 3, 14, lambda s: s.drew and max(s.scores) > 9),
    "sequences": Shot(
        "sequences", 4, 1, lambda s: len(s.spare) < 2 and len(s.runs) == 2 and max(s.scores) > 40
    ),
    "cross-out": Shot("cross-out", 2, 1, lambda s: len(s.crossed) > 1 and max(s.scores) > 8),
    "target-twelve": Shot("target-twelve", 2, 15, lambda s: all(s.totals) and sum(s.scores) > 2),
    "pig": Shot("pig", 4, 2, lambda s: max(s.scores) > 50 and s.at_risk > 20),
    "nine-patch": Shot("nine-patch", 2, 4, lambda s: sum(map(len, s.sewn)) > 11 and s.turn_points),
    "rainbow": Shot("rainbow", 3, 4, lambda s: s.round == 5 and s.turn_points > 3),
    "yatzy": Shot("yatzy", 4, 3, lambda s: s.hand and min(s.scores) > 60),
    "farkle": Shot("farkle", 3, 2, lambda s: min(s.scores) > 1000 and 400 < s.at_risk < 1500),
    "shut-the-box": Shot(
        "shut-the-box", 3, 2, lambda s: s.round > 1 and s.total and len(s.open) < 8
    ),
}


def moves_of(shot: Shot) -> list[Move]:
    """They end with a roll in which no die is kept."""
    moves = []
    for view in played(shot.game, FRIENDS[: shot.seats], shot.seed):
        if view.state.last:
            moves.append(move := view.state.last.move)
            if move.is_roll and not move.kept and shot.shows_well(view.state):
                return moves
    raise SystemExit(f"This game of {shot.game} has no moment that shows it well.")


@contextmanager
def _table(game: str, names: Sequence[str], options: Mapping[str, object]) -> Iterator[Table]:
    plan = Plan(
        camera="mock",
        seed=1,
        game=GAMES[game],
        players=names,
        options=options,
        unseen=True,
        at_home=False,
    )
    with open_table(plan) as table:
        mock_of(table).dice = "quilt" if GAMES[game].quilt else "pip"
        yield table


def _make(move: Move, table: Table, hands: Hands) -> None:
    """Throw the dice or press the button, and wait until the table has counted it."""
    session = table.games.session
    assert session
    before, give_up = len(session.match.moves), table.stage.now + PATIENCE
    if move.is_roll:
        mock_of(table).throw(len(move.faces), table.stage.now, faces=move.faces)
    else:
        hands.press("hold")
    while len(session.match.moves) == before and table.stage.now < give_up:
        hands.wait(STEP)
    counted = session.match.moves[before:]
    if [Counter(each.faces) for each in counted] != [Counter(move.faces)]:
        raise SystemExit(f"'{move}' was counted as {list(map(str, counted))}")


def _seen(window: Window) -> Image.Image:
    return Image.frombytes("RGB", window.size, window.pixels())


def _in_beat(table: Table) -> bool:
    view = table.stage.scene.view()
    return isinstance(view, GameView) and view.beat is not None


def take(shot: Shot, path: Path) -> None:
    *earlier, last = moves_of(shot)
    with _table(shot.game, FRIENDS[: shot.seats], {}) as table:
        assert table.games.session
        for move in earlier:
            table.games.session.play(move)
        hands = Hands(Loop(table))
        hands.wait(0.7)
        _make(last, table, hands)
        hands.wait(1.0)  # the move's result is still shown
        _seen(table.stage.window).save(path, optimize=True)


def film(path: Path, moves: Sequence[str] = FILM) -> None:
    """The time that the dice spend tumbling is left out."""
    pictures: list[Image.Image] = []
    with _table("target-twelve", FRIENDS[:2], {"target": FILM_TARGET}) as table:
        hands = Hands(Loop(table))
        hands.wait(0.7)
        table.stage.window.animations = True
        pictures += [_seen(table.stage.window)] * round(FILM_PAUSE / STEP)
        for number, move in enumerate(moves, 1):
            _make(parse_move(move), table, hands)
            to_go = round((FILM_END if number == len(moves) else FILM_PAUSE) / STEP)
            while to_go:
                pictures.append(_seen(table.stage.window))
                hands.wait(STEP)
                to_go -= not _in_beat(table)
    # With one palette and no dithering, what stays still is the same in every picture.
    width, height = pictures[0].size
    samples = pictures[:: round(1 / STEP)]
    sheet = Image.new("RGB", (width, height * len(samples)))
    for place, picture in enumerate(samples):
        sheet.paste(picture, (0, height * place))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(path, save_all=True, append_images=rest, duration=STEP * 1000, loop=0, optimize=True)


def draw_every_view(folder: Path, code: str) -> None:
    views = every_view()
    for width, height in SIZES:
        window = Window(size=(width, height), hidden=True, language=language.load(code))
        for name, view in views.items():
            window.show(view, 0.0)
            window.save(folder / f"{width}x{height}-{name}.png")


def draw_strips(folder: Path, code: str, games: Sequence[str], size: tuple[int, int]) -> None:
    """For each game a sheet, with a row for each kind of move: its beat, and then the next call."""
    for game in games:
        window = Window(size=size, hidden=True, language=language.load(code))
        positions = list(played(game, FRIENDS[:3]))
        moves = {}
        for beat, called in zip(beats(positions), positions[1:], strict=True):
            last = called.state.last
            moves[last and (last.kind, last.move.is_roll, called.turn == last.seat)] = beat, called
        sheet = Image.new("RGB", (size[0] * (len(STRIP) + 1), size[1] * len(moves)))
        for row, (beat, called) in enumerate(moves.values()):
            assert beat.beat
            length = beat.beat.suspense + BEAT_SECONDS
            moments = [*((beat, share * length) for share in STRIP), (called, length)]
            for column, (view, now) in enumerate(moments):
                window.show(view, now)
                sheet.paste(_seen(window), (size[0] * column, size[1] * row))
        sheet.save(folder / f"{size[0]}x{size[1]}-{game}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these pictures; the moving one is `game`")
    parser.add_argument("--into", type=Path, default=PICTURES, metavar="FOLDER")
    parser.add_argument("--every", type=Path, metavar="FOLDER")
    parser.add_argument("--strips", type=Path, metavar="FOLDER")
    parser.add_argument("--language", choices=language.LANGUAGES, default="en", help="for both")
    args = parser.parse_args()
    if unknown := set(args.names) - {*SHOTS, "game"}:
        parser.error(f"there is no picture called {min(unknown)}")
    (args.every or args.strips or args.into).mkdir(parents=True, exist_ok=True)
    if args.strips:
        games = [game for game in GAMES if game in args.names or not args.names]
        for size in SIZES[:2]:
            draw_strips(args.strips, args.language, games, size)
        return
    if args.every:
        draw_every_view(args.every, args.language)
        return
    for name in args.names or (*SHOTS, "game"):
        if name == "game":
            film(path := args.into / "game.gif")
        else:
            take(SHOTS[name], path := args.into / f"{name}.png")
        print(path)


if __name__ == "__main__":
    main()

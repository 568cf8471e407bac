"""`dice-table history`: read, export, import and prune the family's record book."""

import argparse
import io
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

from pi import language, paths, settings, spreadsheets
from pi.commands import Problems, complain, one_line, plural, print_json, whole_number
from pi.problems import BadInput
from pi.record_book import Editor, GameEntry, RecordBook, importing, incoming
from pi.record_book.entries import title_of
from pi.record_book.export import answer_rows, game_rows
from pi.record_book.standings import with_rules
from pi.store import Player, Store, StoreError
from pi.store.files import backup_of
from pi.store.players import name_key
from rules import RulesError, find_game

HELP = "List, export, import and prune the record book, and ask whether the dice are fair."

#: It returns the exit status, or None for 0.
Action = Callable[[Store, argparse.Namespace], int | None]

_LATEST = 10
_NOTHING_YET = "No games are in the record book yet."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", help="with none: players and latest games")

    def action(name: str, act: Action, help: str) -> argparse.ArgumentParser:
        own = actions.add_parser(name, help=help, description=help, allow_abbrev=False)
        own.set_defaults(act=act)
        return own

    games = action("games", _games, "list the games, newest first")
    players = action("players", _players, "each player's games, wins, streaks, bests and averages")
    versus = action("head-to-head", _head_to_head, "how each player has done against each other")
    progress = action("progress", _progress, "how each child is getting on with Say it first")
    dice = action("dice", _dice, "how often each face has come up, and whether that is fair")
    export = action("export", _export, "write the games out, oldest first")
    take_in = action("import", _import, "add the games of an export that are not here yet")
    picture = action("picture", _picture, "save a game's board as a picture")
    album = action("album", _album, "save a player's badges, bugs and quilts as a PDF to print")
    just_dice = action("just-dice", _just_dice, "print the sums of Just dice as CSV")
    remove_game = action("remove-game", _remove_game, "remove one game for good")
    remove_player = action("remove-player", _remove_player, "remove one player for good")

    for each in (games, export, versus, progress):
        each.add_argument("--player", metavar="NAME", help="only this player's games")
    for each in (games, export, players, versus, progress):
        each.add_argument("--game", type=_game, help="only this kind of game")
    games.add_argument("--limit", type=whole_number(1, 10**9), metavar="N", help="the latest N")
    what = export.add_mutually_exclusive_group()
    what.add_argument("--answers", action="store_true", help="Say it first's answers, as CSV")
    what.add_argument(
        "--format",
        choices=("jsonl", "csv"),
        help="written games for replay, or a table; by default csv if FILE ends so, else jsonl",
    )
    for each in (export, just_dice):
        each.add_argument(
            "--separator",
            choices=spreadsheets.SEPARATORS,
            help="between a CSV's columns (default: the one for the table's language)",
        )
    export.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a new file to write")
    take_in.add_argument("file", metavar="FILE", help="as 'export' wrote it; - is standard input")
    for each in (picture, remove_game):
        each.add_argument("number", type=whole_number(1, 10**18), help="as 'games' lists it")
    picture.add_argument("file", type=Path, metavar="FILE", help="a new .png or .jpg file")
    for each in (picture, album):
        each.add_argument(
            "--language", type=str.lower, choices=language.LANGUAGES, help="by default, the table's"
        )
    for each in (album, remove_player):
        each.add_argument("name", help="as 'players' lists it")
    album.add_argument("file", type=Path, metavar="FILE", help="a new .pdf file")
    for each in (parser, games, players, versus, progress, dice):
        each.add_argument(
            "--json",
            action="store_true",
            default=False if each is parser else argparse.SUPPRESS,
            help="print one JSON object a line",
        )
    parser.set_defaults(act=_overview, player=None, game=None, limit=None)


def _game(name: str) -> str:
    try:
        return find_game(name).name
    except RulesError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def run(args: argparse.Namespace) -> int:
    path = paths.store_file()
    # Only an import makes a store where there is none. A change takes the lock as it is written.
    kept = path.exists() or backup_of(path).exists() or args.act is _import
    store = Store(path if kept else None, only_reading=True)
    try:
        return args.act(store, args) or 0
    except StoreError as error:
        raise BadInput(f"{path}: {error}") from None
    finally:
        store.close()
        if store.notice:
            complain(f"{path}: {store.notice}")


def _overview(store: Store, args: argparse.Namespace) -> None:
    book = RecordBook(store)
    if args.json or not book.games(limit=1):
        _games(store, args)
        return
    _players(store, args)
    print("\nLatest games ('history games' lists them all):")
    _list(book.games(_LATEST))


def _games(store: Store, args: argparse.Namespace) -> None:
    entries = RecordBook(store).games(args.limit, args.player, args.game)
    if args.json:
        for entry in entries:
            print_json(asdict(entry) | {"started": entry.started.isoformat()})
    elif entries:
        _list(entries)
    else:
        print("There are no such games." if args.player or args.game else _NOTHING_YET)


def _list(entries: Iterable[GameEntry]) -> None:
    rows = []
    for entry in entries:
        winners = ", ".join(entry.players[seat] for seat in entry.winners) or "(not finished)"
        told = ", ".join(
            _score(entry, entry.seats.index(seat)) for seat in sorted(set(entry.seats))
        )
        rows.append((entry.number, f"{entry.started:%Y-%m-%d %H:%M}", entry.title, winners, told))
    _table(("number", "started", "game", "won by", "scores"), rows)


def _score(entry: GameEntry, seat: int) -> str:
    side = entry.side_of(seat)
    names = (entry.players[one] + (" (left)" if one in entry.left else "") for one in side)
    return f"{' & '.join(names)} {entry.scores[seat]}"


def _players(store: Store, args: argparse.Namespace) -> None:
    standings = RecordBook(store).standings(args.game)
    if args.json:
        for row in standings:
            tops, means = [b._asdict() for b in row.bests], [a._asdict() for a in row.averages]
            print_json(asdict(row) | {"bests": tops, "averages": means})
        return
    if not standings:
        print(_NOTHING_YET)
        return
    rows: list[tuple[object, ...]] = []
    averages: list[tuple[object, ...]] = []
    for row in standings:
        name = f"{row.name} (computer)" if row.computer else row.name
        bests = [f"{title_of(game)}: {text}" for game, text in row.bests] or [""]
        rows.append((name, row.games, row.wins, row.streak, row.longest_streak, bests[0]))
        rows += [("", "", "", "", "", best) for best in bests[1:]]
        averages += [
            (name, with_rules(title_of(a.game), a.house_rules), a.games, a.wins, a.score, a.rolls)
            for a in row.averages
        ]
    _table(("player", "games", "wins", "streak", "longest", "bests"), rows)
    if averages and args.act is _players:
        print("\nAverages:")
        _table(("player", "game", "games", "wins", "score", "rolls"), averages)


def _head_to_head(store: Store, args: argparse.Namespace) -> None:
    pairs = RecordBook(store).head_to_head(args.player, args.game)
    rows = [(p.player.name, p.other.name, p.games, p.wins, p.losses) for p in pairs]
    _report(args, ("player", "against", "games", "wins", "losses"), rows)


def _progress(store: Store, args: argparse.Namespace) -> None:
    def share(part: float) -> object:
        return round(part, 3) if args.json else f"{part:.0%}"

    rows = [
        (p.player.name, p.level, p.asked, p.right, share(p.at_first), share(p.lately), day)
        for p in RecordBook(store).progress(args.player, args.game)
        for day in [f"{p.last_asked:%Y-%m-%d}"]
    ]
    _report(args, ("player", "level", "asked", "right", "at_first", "lately", "last_asked"), rows)


def _report(
    args: argparse.Namespace, keys: Sequence[str], rows: Sequence[Sequence[object]]
) -> None:
    if args.json:
        for row in rows:
            print_json(dict(zip(keys, row, strict=True)))
    elif rows:
        _table([key.replace("_", " ") for key in keys], rows)
    else:
        print("The record book has none yet.")


def _dice(store: Store, args: argparse.Namespace) -> None:
    for kind in ("pip", "quilt"):
        fairness = RecordBook(store).fairness(quilt=kind == "quilt")
        if kind == "quilt" and not any(fairness.counts):
            continue
        if args.json:
            print_json({"dice": kind} | asdict(fairness))
            continue
        print(f"{kind.capitalize()} dice")
        for face, count in enumerate(fairness.counts, 1):
            bar = "#" * round(40 * count / max(*fairness.counts, 1))
            print(f"  {face}  {count:>7,}  {bar}".rstrip())
        print(fairness.text)
        if fairness.p is not None:
            print(f"(chi-square {fairness.chi_square:.2f}, p = {fairness.p:.2g})")


def _export(store: Store, args: argparse.Namespace) -> None:
    book = RecordBook(store)
    named_csv = args.file is not None and args.file.suffix.lower() == ".csv"
    as_csv = args.format == "csv" if args.format else named_csv or args.answers
    if args.answers:
        attempts = book.attempts(args.player, args.game)
        text, written = _csv(answer_rows(attempts), args), plural(len(attempts), "answer")
    elif as_csv:
        entries = book.games(player=args.player, game=args.game)[::-1]
        text, written = _csv(game_rows(entries), args), plural(len(entries), "game")
    else:
        lines = book.all_written(args.player, args.game)
        text, written = "".join(f"{line}\n" for line in lines), plural(len(lines), "game")
    if args.file is None or str(args.file) == "-":
        _print_exactly(text)
        return
    _write_new(args.file, text.encode(spreadsheets.FILE_ENCODING if as_csv else "utf-8", "replace"))
    print(one_line(f"Wrote {written} to {args.file}."))


def _just_dice(store: Store, args: argparse.Namespace) -> None:
    from pi.table.sum_chart import SumChart

    _print_exactly(_csv(SumChart(store).rows(), args))


def _csv(rows: Iterable[spreadsheets.Row], args: argparse.Namespace) -> str:
    usual = spreadsheets.separator_for(settings.load_what_is_good()[0].language)
    return spreadsheets.as_csv(rows, spreadsheets.SEPARATORS.get(args.separator, usual))


def _print_exactly(text: str) -> None:
    """With line ends left as they are written."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")
    sys.stdout.write(text)


def _write_new(path: Path, content: bytes) -> None:
    """An earlier export may be the only copy of removed games, so it is never written over."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except OSError as error:
        path.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def _picture(store: Store, args: argparse.Namespace) -> None:
    from display.picture import save_game
    from pi.table.lineup import drawn

    if args.file.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise BadInput(f"{args.file}: a picture's name must end in .png or .jpg")
    saved = RecordBook(store).saved(args.number)
    words = language.load(args.language or settings.load_what_is_good()[0].language)
    match, players = saved.match, tuple(map(drawn, saved.players))
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, f"picture{args.file.suffix.lower()}")
        save_game(draft, match.game.name, match.state, players, language=words)
        _write_new(args.file, draft.read_bytes())
    print(one_line(f"Wrote game {args.number} to {args.file}."))


def _album(store: Store, args: argparse.Namespace) -> None:
    from pi.shelf import album

    if args.file.suffix.lower() != ".pdf":
        raise BadInput(f"{args.file}: an album's name must end in .pdf")
    if not (person := store.roster().named(args.name)):
        raise BadInput(f"there is no person {args.name!r} in the record book")
    words = language.load(args.language or settings.load_what_is_good()[0].language)
    _write_new(args.file, album.pdf(store, person, words))
    print(one_line(f"Wrote the album of {person.name} to {args.file}."))


def _import(store: Store, args: argparse.Namespace) -> int:
    problems, name = Problems(), "standard input" if args.file == "-" else args.file

    with nullcontext(sys.stdin.buffer) if args.file == "-" else Path(args.file).open("rb") as file:
        counts = importing.take_in(store, incoming.read(file, name, store.now(), problems.report))
    if counts:
        said = [f"Added {plural(counts['added'], 'game')}."]
        said += [f"Brought {counts['updated']} up to date."] if counts["updated"] else []
        said += [f"Already in the book: {counts['there']}."] if counts["there"] else []
        print(*said)
    return problems.exit_status


def _remove_game(store: Store, args: argparse.Namespace) -> None:
    Editor(store).erase_game(args.number)
    print(f"Removed game {args.number}.")


def _remove_player(store: Store, args: argparse.Namespace) -> None:
    played = Editor(store).erase_player(_player_called(store, args.name))
    print(one_line(f"Removed {args.name}, who was in {plural(played, 'game')}."))


def _player_called(store: Store, name: str) -> Player:
    """A person, even one who was removed at the table; or else a computer player."""
    roster = store.roster()
    if person := roster.named(name) or roster.named(name, removed=True):
        return person
    for entry in RecordBook(store).games(limit=1, player=name):
        for seat, seated in enumerate(entry.players):
            if entry.computers[seat] and name_key(seated) == name_key(name):
                return entry.player(seat)
    raise StoreError(f"There is no player {name!r} in the record book")


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(headings), *([one_line(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())

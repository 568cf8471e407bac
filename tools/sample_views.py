"""Every kind of screen in its easy and its hard cases, for pictures, benchmarks and tests.

The games are really played, with seeded dice. The words are messages, so that the screens can be
drawn in any language, but only those that the table itself uses have translations.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise, product
from random import Random

from display import views
from display.art.icons import ICONS
from display.boards import has_card
from display.events import Button
from display.screens.cameras import AddressView, CameraCard, CamerasView
from display.screens.pick_animal import AnimalsView
from display.screens.shelf.keepsakes import Badge, Bug, Keepsake, Quilt, ShelfView
from display.views import ANIMALS, Avatar, Bar, Buttons, Check, Dice, GameView, Item, Live, Mark
from display.words import animal_name
from pi.shelf.badges import AWARDS
from pi.table.board import beat_of, board_view, in_beat
from rules import GAMES, Face, Move
from rules.blocks import STICKER_DICE
from rules.messages import listed, msg, plural, sentences
from rules.ranking import ranking

LONG_NAME = "Wolfeschlegelsteinhausenberger"
FRIENDS = ("Ann", "Ben", "Zoë", "Omar")
CROWD = (
    "Zoë",
    "Анна",
    LONG_NAME,
    "Ben",
    "Mary-Jane Elizabeth Montgomery",
    "Jo",
    "Łukasz",
    "Grandpa",
)
SCRIPTS = ("奶奶", "שרה", "محمد", "प्रिया", "민준", "Маша", "Niccolò", "Şükrü")
MENU = Buttons(msg("Choose"), msg("Previous"), msg("Next"), msg("Back"))
BANNER = msg("The card is full, so this game is not being saved. Play can go on.")
CARD = views.ScoreCard()


def seated(names: tuple[str, ...]) -> tuple[Avatar, ...]:
    return tuple(Avatar(name, animal) for name, animal in zip(names, ANIMALS, strict=False))


def grey_live(*marks: Mark, shade: int = 150, width: int = 240) -> Live:
    height = width * 3 // 4
    return Live(width, height, bytes([shade]) * (width * height * 3), marks)


DOUBT = replace(
    grey_live(Mark(0.3, 0.4, 0.09, "doubt"), Mark(0.7, 0.6, 0.09, face=Face(4))), from_below=True
)
CHANGES = tuple(
    views.ScoreChange(player, 22 * seat, 22 * seat + 6 * (seat % 2))
    for seat, player in enumerate(seated(CROWD))
)


def played(
    game: str, names: tuple[str, ...], seed: int = 1, quilt: bool | None = None, **options: object
) -> Iterator[GameView]:
    """The view before the first move of a game, and after every move."""
    rules, random = GAMES[game], Random(seed)
    quilt = rules.quilt if quilt is None else quilt
    names = names[: rules.max_players]
    state, roll = rules.start(names, options), None
    while True:
        yield _game_view(board_view(rules, state, seated(names), roll, quilt))
        if state.over:
            return
        move = state.rule_of_thumb()
        if move is None or move.is_keep:
            count, kept = state.throw_after(move)
            values = [random.randint(1, 6) for _ in range(count)]
            faces = tuple(
                Face(value, STICKER_DICE[die % 3][value] if quilt else None)
                for die, value in enumerate(values)
            )
            move = roll = Move.roll(faces, kept=kept)
        state = state.step(move)


def _game_view(board: GameView) -> GameView:
    state = board.state
    stop = state.label_of(state.stop) if state.stop else ""
    buttons = Buttons(msg("Roll"), stop, stop, msg("Menu"))
    if state.over:
        buttons = Buttons(msg("Go on"), long=msg("Menu"))
    elif state.choices and not stop:
        buttons = replace(MENU, roll=state.label_of(state.choices[0]), long=msg("Menu"))
    waiting = plural("Throw {n} die.", "Throw {n} dice.", state.dice) if state.dice else ""
    return replace(board, waiting=waiting, choice=0, live=grey_live(), buttons=buttons)


def beats(positions: Iterable[GameView]) -> Iterator[GameView]:
    """The beat of each move between these positions. Each begins at time 0."""
    for old, view in pairwise(positions):
        if view.turn != old.turn:
            view = replace(view, waiting="", buttons=Buttons(msg("Go on"), long=msg("Menu")))
        yield in_beat(view, beat_of(GAMES[view.game], old.state, view.state, 0.0, animated=True))


def midway(
    game: str,
    names: tuple[str, ...],
    share: float = 0.7,
    kind: str = "score",
    seed: int = 1,
    **options: object,
) -> GameView:
    """The first move of this kind once this share of the game has been played."""
    every = list(played(game, names, seed, None, **options))
    later = every[int(len(every) * share) :]
    return next((view for view in later if kind_of(view) == kind), later[0])


def kind_of(view: GameView) -> str:
    return view.state.last.kind if view.state.last else ""


def coach() -> views.Coach:
    rolls: tuple[views.Tone, ...] = tuple(
        "warn" if a == b == 1 else "bad" if 1 in (a, b) else "good"
        for a in range(1, 7)
        for b in range(1, 7)
    )
    bars = (Bar(msg("Roll again"), 0.56, strong=True), Bar(msg("Hold"), 0.52))
    title = msg("11 of the 36 rolls lose this turn")
    return views.Coach(title, rolls, bars, msg("Rolling again is better"), best=0)


def game_views() -> Iterator[tuple[str, views.View]]:
    trouble = msg("One die is not lying flat. Throw that one again.")
    for game, rules in GAMES.items():
        yield f"{game}-start", next(played(game, FRIENDS[:2]))
        kind = {"yatzy": "plain", "shut-the-box": "plain"}.get(game, "score")
        for seats in sorted({rules.min_players, 2, min(4, rules.max_players)}):
            yield f"{game}-{seats}", midway(game, FRIENDS[:seats], kind=kind)
        if rules.max_players > 2:
            yield f"{game}-3", midway(game, CROWD[:3], kind="bust")
            yield f"{game}-5", midway(game, CROWD[:5], 0.4, "miss")
        crowd = midway(game, CROWD if rules.max_players > 2 else CROWD[1:3], kind=kind)
        yield f"{game}-crowd", crowd
        doubt = replace(crowd, live=DOUBT, waiting=trouble, urgent=True, banner=BANNER)
        yield f"{game}-doubt", doubt
        yield (
            f"{game}-coach",
            replace(midway(game, CROWD[1:3], 0.5, kind), beside=coach()),
        )
        over = list(played(game, FRIENDS, quilt=True))[-1]
        ribbon = msg("{name} has a new best!", name=FRIENDS[0])
        cheers = views.Cheers(ribbon, (2, 0, 1, 0)[: len(over.players)])
        yield f"{game}-over", replace(over, beside=cheers)
        for shown, beat in {kind_of(v): v for v in beats(played(game, FRIENDS[:3]))}.items():
            yield f"{game}-beat-{shown}", beat
        if has_card(game):
            yield f"{game}-card-crowd", replace(crowd, cover=CARD)
            yield f"{game}-card-4", replace(over, cover=CARD)
    for label, names in (("2", FRIENDS[:2]), ("crowd", CROWD)):
        splits = midway("cross-out", names, 0.05, "plain", 3, order="any", each_die_once=True)
        yield f"cross-out-splits-{label}", replace(splits, choice=1)
        yield f"cross-out-any-{label}", midway("cross-out", names, 0.02, order="any")
        earlier = list(played("rainbow", names, seed=2))[-1].state
        second = replace(midway("rainbow", names), cover=views.ScoreCard(earlier))
        yield f"rainbow-second-{label}", second
        yield f"bug-points-{label}", midway("bug", names, 0.1, "round", points=True)
    for game, rules in GAMES.items():
        short = list(beats(played(game, FRIENDS, 1, None, **rules.short)))
        yield f"{game}-short", short[len(short) * 2 // 3]
    yield "cross-out-short-crowd", midway("cross-out", CROWD, strip="one-way")
    yield "cross-out-short-any", midway("cross-out", FRIENDS, 0.3, strip="one-way", order="any")
    yield "yatzy-short-hand", midway("yatzy", FRIENDS, 0.5, "plain", card="upper")
    yield "yatzy-short-card", replace(midway("yatzy", CROWD, card="upper"), cover=CARD)
    one_die = replace(coach(), rolls=("bad", "good", "good", "good", "good", "good"))
    yield "pig-one-die", replace(midway("pig", FRIENDS[:2], dice=1), beside=one_die)
    raced = midway("bug", FRIENDS)
    yield "playing-on", replace(raced, state=replace(raced.state, winners=(3,), finishers=(3, 1)))
    yield "nine-patch-four", midway("nine-patch", FRIENDS, squares=4)
    yield "nine-patch-pips", list(played("nine-patch", FRIENDS[:2], quilt=False))[-1]
    yield "nine-patch-roll-off", list(played("nine-patch", CROWD))[5]
    yield "target-twelve-bust", midway("target-twelve", FRIENDS, 0.3, "bust", target=10)
    yield "yatzy-american", midway("yatzy", FRIENDS[:3], 0.6, "plain", card="american")
    twelve = played("shut-the-box", FRIENDS, tiles=12, rounds=5)
    yield "shut-the-box-twelve", max(twelve, key=lambda view: len(view.state.choices))
    yield "names", midway("pig", SCRIPTS)
    yield from _moments()


def _moments() -> Iterator[tuple[str, views.View]]:
    """What can come over any game."""
    pig, two = midway("pig", FRIENDS[:2]), Dice((Face(3), Face(6)))
    yield "urgent", replace(pig, waiting=msg("Too many dice. Pick them all up."), urgent=True)
    undo = replace(midway("pig", CROWD), title=msg("Take this back?"), buttons=MENU)
    yield "undo", replace(undo, beside=views.Changes(CHANGES))
    lesson = sentences(*GAMES["pig"].how_to_play[:3])
    yield (
        "worked-turn",
        replace(pig, title=msg("How to play"), step=(2, 5), said=lesson, waiting="", buttons=MENU),
    )
    for game in ("yatzy", "farkle"):
        page = replace(midway(game, FRIENDS[:2]), said=lesson, waiting="", buttons=MENU)
        yield f"worked-turn-{game}", replace(page, title=msg("How to play"), step=(1, 4))
    hand = midway("yatzy", FRIENDS, kind="plain")
    dice = replace(hand.dice, kept=(0, 1), advised=(0, 1, 4), pickable=True)
    asleep = (*hand.players[:3], replace(hand.players[3], away=True))
    yield "keeping", replace(hand, dice=dice, players=asleep)
    first = next(face for face in dice.faces if face)
    yield "knocked", replace(hand, dice=replace(dice, advised=(), knocked=(first,)))
    yield "tumbling", replace(hand, dice=replace(dice, tumbling=3))
    yield "no-board", replace(hand, game="new-game")
    people = seated(FRIENDS + CROWD[-2:])
    sides = tuple(
        Avatar(listed(one.name for one in side), side[0].animal, people=side, up=1)
        for side in (people[:2], people[2:])
    )
    yield "sides", replace(midway("target-twelve", FRIENDS), players=sides)
    asked = replace(
        pig, said="", waiting="", dice=two, buttons=Buttons("16", "17", "18", msg("Menu"))
    )
    quiz = views.Quiz(msg("What is {sum}?", sum="8 + 3 + 6"), two, 8)
    yield "quiz", replace(asked, cover=quiz)
    yield "quiz-count", replace(asked, cover=views.Quiz(msg("How many dots?"), two, sign=""))
    taking = views.Quiz(msg("What is {sum}?", sum="100 − 83"), start=100, terms=(83,), sign="−")
    yield "quiz-take", replace(asked, cover=taking)
    told = replace(asked, buttons=Buttons(msg("Go on"), long=msg("Menu")))
    yield "quiz-right", replace(told, cover=replace(quiz, answer=17, picked=17, remark=msg("Yes!")))
    wrong = replace(quiz, answer=17, picked=16, remark=msg("Good try! Count with me."))
    yield "quiz-wrong", replace(told, cover=wrong)


def menu_views() -> Iterator[tuple[str, views.View]]:
    crowd = seated(CROWD)
    games = tuple(Item(game.title, name, detail=game.blurb) for name, game in GAMES.items())
    cards = views.MenuView(title=msg("Which game?"), items=games, layout="cards", buttons=MENU)
    yield "games", cards
    people = tuple(Item(p.name, p, ticked=seat < 3) for seat, p in enumerate(crowd))
    people += (
        Item(msg("Computer"), replace(crowd[2], computer=True), msg("Easy")),
        Item(msg("Play"), "play"),
    )
    faces = tuple(Item(animal_name(animal), Avatar("", animal)) for animal in ANIMALS)
    yield "faces", replace(cards, title=msg("Pick a face"), items=faces, layout="faces", selected=9)
    yield (
        "animals",
        AnimalsView(
            title=msg("Who is playing?"),
            items=(*faces, Item(msg("Done"), "play")),
            choosers=("roll",) * 8 + ("stay",) * 8 + ("hold",),
            art=crowd[:2],
            note=msg("Press the button of your animal's colour."),
            buttons=MENU,
        ),
    )
    values = tuple(Item(str(value), Dice((Face(value),))) for value in range(1, 7))
    asking = replace(cards, title=msg("What is on top?"), items=values)
    yield "which-die", replace(asking, live=DOUBT)
    yield "change-die", replace(asking, changes=CHANGES)
    yield (
        "players",
        replace(cards, title=msg("Who is playing?"), items=people, art=crowd, selected=2),
    )
    icons = tuple(Item(str(number), name) for number, name in enumerate(ICONS))
    for page in range(0, len(icons), 12):
        yield f"icons-{page}", replace(cards, title=msg("Pictures"), items=icons, selected=page)
    pause = (
        Item(msg("Undo"), "undo", detail=msg("Take back the last move.")),
        Item(msg("Change the roll"), "pencil"),
        Item(msg("{name} threw it", name=LONG_NAME), "swap"),
        Item(msg("Enter a roll by hand"), "hand", enabled=False),
        Item(msg("Sounds"), "sound", msg("On")),
        Item(msg("Coach"), "coach", ticked=True),
        Item(msg("Switch off"), "power"),
    )
    six = Dice((*map(Face, range(1, 6)), None), marked=2)
    yield "pause", views.MenuView(title=msg("Paused"), items=pause, art=(six,), buttons=MENU)
    yield "short", views.MenuView(title=msg("Sure?"), items=pause[:2], buttons=MENU, banner=BANNER)
    warning = (msg("Ann's 20 games will be hidden."), msg("Press these buttons in order."))
    code: tuple[Button, ...] = ("hold", "roll", "stay", "stay", "roll", "hold")
    guard = views.GuardView(title=msg("For grown-ups"), paragraphs=warning, buttons=MENU)
    yield "guard", replace(guard, code=code, pressed=2)
    yield "guard-waiting", replace(guard, waiting=msg("Leave the buttons alone for a moment."))
    keys = (*"ABCDEFGHIJKLMNOPQRSTUVWXYZ ", msg("Erase"), msg("More"), msg("Done"))
    thirds: tuple[Button, ...] = ("roll", "stay", "hold")
    choosers = tuple(
        button for button, n in zip(thirds, (9, 10, 11), strict=True) for _ in range(n)
    )
    spelt = views.NameView(title=msg("Name"), text=LONG_NAME, keys=keys, art=crowd[0], buttons=MENU)
    yield (
        "name",
        replace(
            spelt,
            rows=(3, 3, 3, 3, 3, 4, 4, 4, 3),
            choosers=choosers,
            note=msg("Type, or pick the letters."),
        ),
    )


def page_views() -> Iterator[tuple[str, views.View]]:
    rules = GAMES["rainbow"]
    page = views.PageView(title=msg("How to play"), buttons=Buttons(msg("Done"), long=msg("Back")))
    yield "how-to-play", replace(page, paragraphs=rules.how_to_play, art="rainbow")
    live = grey_live(Mark(0.3, 0.4, 0.08), Mark(0.6, 0.5, 0.08, "spent"))
    geese = Dice((Face(6),) * 3, quilt=True)
    lay = (msg("Lay the dice in a row, with Flying Geese on top."),)
    teach = replace(
        page, title=msg("Teach your dice"), art=geese, live=live, paragraphs=lay, step=(6, 7)
    )
    yield "teach", replace(teach, status=msg("Two dice have changed places."), tone="warn")
    asked = (msg("Are these the faces on top?"),)
    yield "test-throw", replace(page, art=Dice((Face(6), Face(2))), paragraphs=asked)
    checks = (
        Check(msg("Bright enough"), True),
        Check(msg("No glare"), False),
        Check(msg("In focus")),
    )
    yield (
        "first-boot",
        replace(page, title=msg("The picture"), live=live, checks=checks, step=(2, 6)),
    )
    cards = (CameraCard(msg("This one"), live, has_dice=True), CameraCard(msg("A phone")))
    which = msg("Which camera?")
    yield "cameras", CamerasView(title=which, cards=cards, selected=0, paragraphs=asked)
    yield "address", AddressView(title=which, text=LONG_NAME, keys=(), paragraphs=asked)
    cable = (
        msg("The camera does not answer."),
        msg("Switch off, and push its cable in at both ends."),
    )
    yield "fault", replace(page, title=msg("No camera"), art="camera", paragraphs=cable, tone="bad")


def just_dice_views() -> Iterator[tuple[str, views.View]]:
    random = Random(2)
    for count, throws in ((1, 9), (2, 0), (2, 70), (6, 1500)):
        ways = Counter(map(sum, product(range(1, 7), repeat=count)))
        rolls = [random.choices(range(1, 7), k=count) for _ in range(throws)]
        seen = Counter(map(sum, rolls))
        view = views.JustDiceView(
            title=msg("Just dice"),
            dice=Dice(tuple(map(Face, rolls[-1])) if rolls else (None,) * count),
            counts=tuple(seen[total] for total in sorted(ways)),
            chances=tuple(ways[total] / 6**count for total in sorted(ways)),
            waiting=msg("Throw the dice"),
            buttons=MENU,
        )
        yield f"just-dice-{count}-{throws}", view


def record_views() -> Iterator[tuple[str, views.View]]:
    random = Random(4)
    for label, names in (("2", FRIENDS[:2]), ("crowd", CROWD)):
        players, seats = seated(names), len(names)
        scores = (104, 61, 88, 0, 104, 17, 45, 99)[:seats]
        winners = tuple(seat for seat in range(seats) if scores[seat] == 104)
        title = msg("{name} wins!", name=names[0])
        if len(winners) > 1:
            title = msg("{names} share the win!", names=listed(names[seat] for seat in winners))
        yield (
            f"win-{label}",
            views.WinView(
                title=title,
                players=players,
                scores=scores,
                ranking=ranking(scores, winners, away=(2,)),
                buttons=MENU,
                note=GAMES["pig"].title,
                ribbon=msg("{name} has a new best!", name=names[0]),
                tally=(2, 0, 1, 0, 0, 0, 3, 0)[:seats],
            ),
        )
        weights, chances = [1.0] * seats, []
        for _ in range(60):
            chances.append(tuple(weight / sum(weights) for weight in weights))
            weights[random.randrange(seats)] *= random.uniform(0.6, 1.7)
        note = msg("Holding on 9 at the star cost 7 chances in 100.")
        yield (
            f"chances-{label}",
            views.ChartView(
                buttons=MENU,
                title=msg("How it went"),
                players=players,
                chances=tuple(chances),
                moment=31,
                note=note,
            ),
        )
    rows = tuple(
        views.Row((p.name, "128", "64", "3", msg("Target Twelve")), p) for p in seated(CROWD)
    )
    headings = (msg("Player"), msg("Games"), msg("Wins"), msg("Streak"), msg("Favourite"))
    book = views.RecordView(title=msg("Record book"), headings=headings, rows=rows, buttons=MENU)
    yield "records", replace(book, selected=2, note=msg("Choose a player to see their bests."))
    yield "records-empty", replace(book, rows=(), note=msg("Finish a game, and it will be here."))
    things = (
        tuple(Keepsake(Bug(tuple(range(n, n + 6))), msg("A whole bug")) for n in range(7, 70, 7)),
        (Keepsake(Quilt(4, ()), msg("No quilts yet"), owned=False),),
        tuple(Keepsake(Badge(a.picture), a.title, a.how, n < 3) for n, a in enumerate(AWARDS)),
        (Keepsake("back", msg("Back")), Keepsake("book", msg("Records"))),
    )
    yield "shelf", ShelfView(player=seated(CROWD)[0], rows=things, selected=(2, 1), buttons=MENU)
    fair = views.FairnessView(
        title=msg("Are our dice fair?"), counts=(0,) * 6, verdict=msg("No throws yet.")
    )
    yield "fairness-empty", fair
    verdict = msg("They look fair. Fair dice are this uneven about one time in three.")
    yield (
        "fairness",
        replace(fair, counts=(98, 112, 87, 104, 95, 120), verdict=verdict, tone="good"),
    )


def every_view() -> dict[str, views.View]:
    return dict((*game_views(), *menu_views(), *page_views(), *just_dice_views(), *record_views()))

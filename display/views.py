"""What can be on the screen. The application builds these; `display` only draws them.

Views are frozen and compared by value, which is how a still screen escapes being redrawn. All
text may be of any length: it is wrapped, shrunk and, as a last resort, ended with an ellipsis.
"""

from dataclasses import dataclass, field
from typing import Literal

from display.events import Button
from rules import Face, State
from rules.ranking import Placing

#: Each animal brings its own colour, so a player is known by both.
ANIMALS = (
    *("fox", "frog", "owl", "pig", "cat", "bear", "rabbit", "penguin"),
    *("panda", "lion", "mouse", "dog", "monkey", "cow", "elephant", "chick"),
)

Tone = Literal["plain", "good", "bad", "warn"]
Mood = Literal["calm", "cheer", "worry", "groan", "asleep"]


@dataclass(frozen=True)
class Avatar:
    name: str
    animal: str
    computer: bool = False
    #: A player who has left the game is drawn asleep.
    away: bool = False
    #: A game's screen sets this itself, from the last move.
    mood: Mood = "calm"
    #: The people of a side, who share this seat, and which of them has the dice.
    people: tuple["Avatar", ...] = ()
    up: int = 0

    @property
    def thrower(self) -> "Avatar":
        """The person who throws for this seat."""
        return self.people[self.up] if self.people else self


@dataclass(frozen=True)
class Dice:
    """A row of dice. None is a die not yet known, drawn as a question mark.

    A face with a colour is always drawn as a quilt block; `quilt` does so for the rest too.
    """

    faces: tuple[Face | None, ...] = ()
    quilt: bool = False
    #: The die to point at, such as the one being changed.
    marked: int | None = None
    #: The places of the dice that are kept, and of those that the coach would keep.
    kept: tuple[int, ...] = ()
    advised: tuple[int, ...] = ()
    #: Whether a tap on a die, or its key from 1 to 6, gives a `PickDie`.
    pickable: bool = False
    #: The kept faces whose dice were knocked over, and should be turned back.
    knocked: tuple[Face, ...] = ()
    #: How many of the mock camera's dice are in the air.
    tumbling: int = 0


#: A picture: a player, some dice, a game's id, an animal, or a name in `display.art.icons`.
#: `pig` is the game.
Art = Avatar | Dice | str


@dataclass(frozen=True)
class Mark:
    """A die in a live picture: its centre as shares of the picture, its size of the width."""

    x: float
    y: float
    size: float
    kind: Literal["new", "spent", "doubt"] = "new"
    #: The top face, if it is known.
    face: Face | None = None


@dataclass(frozen=True)
class Live:
    """A camera picture, already the right way round: packed rows of blue, green, red bytes."""

    width: int
    height: int
    pixels: bytes = field(repr=False)
    marks: tuple[Mark, ...] = ()
    #: Whether the picture shows undersides, so that each marked die is covered by its top face.
    from_below: bool = False


@dataclass(frozen=True)
class Buttons:
    """What each button does now. One with no label is left out."""

    roll: str = ""
    stay: str = ""
    hold: str = ""
    #: What a long press of ROLL does: a word such as "Menu" or "Back".
    long: str = ""


@dataclass(frozen=True, kw_only=True)
class View:
    """What every screen has."""

    buttons: Buttons = Buttons()
    #: A warning across the top, such as a full disk or a lost camera.
    banner: str = ""


@dataclass(frozen=True)
class Bar:
    """A labelled amount from 0 to 1."""

    label: str
    amount: float
    strong: bool = False
    #: Written in place of the amount as a percentage, such as a number of points.
    figure: str = ""


@dataclass(frozen=True)
class Coach:
    """The chances before a choice. It is drawn beside a narrowed board."""

    title: str
    #: How each roll of two dice would turn out, 1-1, 1-2 … 6-6, or each of one die; or empty.
    #: "bad" is crossed out, "warn" is crossed out more darkly (the worst), and "good" is green.
    rolls: tuple[Tone, ...] = ()
    #: Up to three chances, such as of winning after each choice.
    bars: tuple[Bar, ...] = ()
    advice: str = ""
    #: Which of the state's `choices` it would take.
    best: int | None = None


@dataclass(frozen=True)
class Quiz:
    """Say it first: `start`, the dice and `terms`. It covers the board, and the buttons answer."""

    question: str
    dice: Dice = Dice()
    #: A total that the dice are added to, if any.
    start: int | None = None
    #: The right answer, once it may be seen, and what to say about the one that was picked.
    answer: int | None = None
    remark: str = ""
    #: Numbers that follow the dice, such as points.
    terms: tuple[int, ...] = ()
    #: What stands between them. With none, the dice's pips are to be counted.
    sign: Literal["+", "−", ""] = "+"
    #: The answer that was given.
    picked: int | None = None


@dataclass(frozen=True)
class ScoreChange:
    """What a correction or an undo does to one player's score."""

    player: Avatar
    before: int
    after: int


@dataclass(frozen=True)
class Changes:
    """What an undo does to the scores."""

    scores: tuple[ScoreChange, ...]


@dataclass(frozen=True)
class Cheers:
    """At the end: something to celebrate, such as a personal best, and each seat's wins tonight."""

    ribbon: str = ""
    tally: tuple[int, ...] = ()


@dataclass(frozen=True)
class ScoreCard:
    """The game's full score card."""

    #: The final state of these players' last game, for a card that shows it.
    earlier: State | None = None


@dataclass(frozen=True)
class Beat:
    """The last move's result, shown on the thrower's own board before the next player is called."""

    #: The position that the move was made in.
    before: State
    #: When the showing began, on the clock that `Window.show` is given.
    began: float = 0.0
    #: For so many seconds the outcome is held back, and so are the words that tell it.
    suspense: float = 0.0


@dataclass(frozen=True, kw_only=True)
class BoardView:
    """All that a game's board is drawn from."""

    state: State
    players: tuple[Avatar, ...]
    #: Whose board is shown: the thrower's during a beat, else the mover's. None once it is over.
    turn: int | None
    #: The last roll as the table read it. Its `quilt` also says how the board draws dice.
    dice: Dice = Dice()
    beat: Beat | None = None
    #: Which of the state's `choices` is pointed at.
    choice: int | None = 0

    @property
    def mover(self) -> Avatar | None:
        return None if self.turn is None else self.players[self.turn]

    @property
    def shows_result(self) -> bool:
        """Whether the board is still that of whoever made the last move."""
        return self.state.last is not None and self.turn in (None, self.state.last.seat)


@dataclass(frozen=True, kw_only=True)
class GameView(BoardView, View):
    """A board, with the bars and panels that every game has round it."""

    game: str
    #: What the last roll did, in words.
    said: str = ""
    tone: Tone = "plain"
    #: What the table is waiting for, and whether that needs somebody's attention.
    waiting: str = ""
    urgent: bool = False
    #: The camera's picture. `tray` says whether it is shown.
    live: Live | None = None
    #: A panel that narrows the board, and a page that takes its place.
    beside: Coach | Changes | Cheers | None = None
    cover: Quiz | ScoreCard | None = None
    #: Said in place of whose turn it is, or of who won.
    title: str = ""
    #: In a worked turn, this step's number from 1, and how many there are.
    step: tuple[int, int] | None = None

    @property
    def tray(self) -> Live | None:
        """The camera's picture, if something needs it: there is trouble, and new dice to show."""
        landed = self.live and any(mark.kind != "spent" for mark in self.live.marks)
        asking = isinstance(self.cover, Quiz)
        return self.live if self.urgent and landed and not asking else None


@dataclass(frozen=True, kw_only=True)
class JustDiceView(View):
    """Dice with no game: the last throw, its sum, and how often each sum has come."""

    title: str
    #: With None for each face until there is a throw.
    dice: Dice
    #: How often each sum has come, and its chance, from the sum of all 1s to that of all 6s.
    counts: tuple[int, ...]
    chances: tuple[float, ...]
    waiting: str = ""
    urgent: bool = False
    #: The tray. It is shown only while `urgent`.
    live: Live | None = None


@dataclass(frozen=True)
class Item:
    label: str
    art: Art | None = None
    #: An option's setting, or a word such as "Playing".
    value: str = ""
    #: A sentence shown while the item is selected.
    detail: str = ""
    ticked: bool = False
    enabled: bool = True


@dataclass(frozen=True, kw_only=True)
class MenuView(View):
    """Any choice, of any length: rows of words, cards with large pictures, or many small ones."""

    title: str
    items: tuple[Item, ...]
    selected: int = 0
    layout: Literal["rows", "cards", "faces"] = "rows"
    #: A sentence shown when the selected item has no `detail`.
    note: str = ""
    #: Small pictures beside the title: the players so far, or the roll being changed.
    art: tuple[Art, ...] = ()
    #: Beside the items: the tray, or what a correction does to the scores.
    live: Live | None = None
    changes: tuple[ScoreChange, ...] = ()


@dataclass(frozen=True, kw_only=True)
class NameView(View):
    """Spelling a name from a grid of `keys`: letters, and words such as "Done"."""

    title: str
    text: str
    keys: tuple[str, ...]
    #: How many keys each row has. Three rows make a block, and there is a block for each button.
    rows: tuple[int, ...] = ()
    #: For each key, the button that leads to it now; None for one that has been ruled out.
    choosers: tuple[Button | None, ...] = ()
    art: Art | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class GuardView(View):
    """The grown-up guard: buttons to be pressed in order."""

    title: str
    #: What will happen, and what to do.
    paragraphs: tuple[str, ...]
    #: Empty while the guard waits for the buttons to be left alone; `waiting` is shown instead.
    code: tuple[Button, ...] = ()
    #: How many of them have been pressed.
    pressed: int = 0
    waiting: str = ""


@dataclass(frozen=True)
class Check:
    """A line of a checklist: passed, failed, or (None) still to do."""

    label: str
    passed: bool | None = None


@dataclass(frozen=True, kw_only=True)
class PageView(View):
    """How to play, a message, a fault, or a guided step: a picture beside some words."""

    title: str
    paragraphs: tuple[str, ...] = ()
    #: The picture. With `live` it goes above the words, as the dice to lay up do.
    art: Art | None = None
    live: Live | None = None
    checks: tuple[Check, ...] = ()
    #: A last line that stands out, in the page's tone.
    status: str = ""
    tone: Tone = "plain"
    #: This page's number, from 1, and how many there are.
    step: tuple[int, int] | None = None


@dataclass(frozen=True, kw_only=True)
class WinView(View):
    title: str
    players: tuple[Avatar, ...]
    scores: tuple[int, ...]
    ranking: tuple[Placing, ...]
    note: str = ""
    #: Something to celebrate, such as a personal best, and each seat's wins tonight.
    ribbon: str = ""
    tally: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ChartView(View):
    """How each player's chance of winning moved."""

    title: str
    players: tuple[Avatar, ...]
    #: At the start and after each move, every seat's chance from 0 to 1.
    chances: tuple[tuple[float, ...], ...]
    #: The index in `chances` of the decision that mattered most, which `note` describes.
    moment: int | None = None
    note: str = ""


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    art: Art | None = None


@dataclass(frozen=True, kw_only=True)
class RecordView(View):
    """A page of the record book. Six rows show at once, scrolled to the selected one."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    selected: int | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class FairnessView(View):
    title: str
    #: How often 1 to 6 have come up.
    counts: tuple[int, ...]
    verdict: str
    tone: Tone = "plain"
    quilt: bool = False

"""The real application on a clock that the test moves, with real buttons on mock pins.

`Evening` plays on the mock camera, whose pixels the real reader reads. `QuickEvening` is for
tests of the scenes: there the test itself says what the tracker sees.
"""

import dataclasses
import itertools
from contextlib import ExitStack
from unittest import mock

import numpy as np

from display.cache import Cache
from display.views import MenuView
from hardware.camera import Camera, CameraError, Frame
from pi import paths, settings
from pi.app.assembly import Plan, open_table
from pi.app.loop import Loop
from rules import GAMES, Face
from rules.moves import parse_move
from tools.hands import start_game
from vision.reading import Die
from vision.tray import Roll, Tray, Wanted

#: Shared by every evening, since drawing the first frame afresh is half of a short test.
_PICTURES = Cache()


class Evening:
    frame_time = 1 / 30

    def __init__(self, game=None, players="Ann,Ben", options=None, seed=1, **chosen):
        if chosen:
            settings.change(paths.settings_file(), **chosen)
        plan = Plan(camera="mock", seed=seed, unseen=True)
        if game:
            names = players.split(",") if players else ()
            plan = dataclasses.replace(plan, game=GAMES[game], players=names, options=options or {})
        self.t = 0.0
        self._parts = ExitStack()
        self._parts.enter_context(mock.patch("display.window.Cache", lambda: _PICTURES))
        self._before_opening()
        self.table = self._parts.enter_context(open_table(plan))
        self.loop = Loop(self.table)
        self.step = self.loop.step
        self.step(0.0)
        self.wait(0.5)

    def _before_opening(self):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._parts.close()

    def start(self, game, *players, **options):
        start_game(self.table, GAMES[game], players, options)
        self.wait()

    def wait(self, seconds=0.0, looking=True):
        end = self.t + seconds
        while True:
            self.t += self.frame_time
            if looking:
                self.table.camera.feed.look(self.t)
            self.step(self.t)
            if self.t >= end:
                return

    def wait_for(self, condition, seconds=30):
        end = self.t + seconds
        while not condition():
            assert self.t < end, f"still waiting, with this on the screen: {self.screen}"
            self.wait()

    def press(self, *buttons, looking=True):
        for button in buttons:
            pin = self.table.panel.pin(button)
            pin.drive_low()
            pin.drive_high()
            self.wait(looking=looking)

    def long_press(self):
        pin = self.table.panel.pin("roll")
        pin.drive_low()
        self.wait(self.table.preferences.now.long_press + 0.1)
        pin.drive_high()
        self.wait()

    def choose(self, *labels):
        """Walk a menu with HOLD to the item that starts with each label, and press ROLL."""
        for label in labels:
            assert isinstance(self.view, MenuView), self.screen
            items = [item.label for item in self.view.items]
            matching = [n for n, item in enumerate(items) if item.startswith(label)]
            assert matching, f"no {label!r} in {items}"
            self.press(*["hold"] * ((matching[0] - self.view.selected) % len(items)), "roll")

    def pause(self, *labels):
        """Open the pause menu and choose. The first label may be on its second page."""
        self.long_press()
        if labels and not any(item.label.startswith(labels[0]) for item in self.view.items):
            self.choose("More")
        self.choose(*labels)

    def end_beat(self):
        """Wait until the last move's result has been shown."""
        self.wait_for(lambda: not getattr(self.view, "beat", None))

    def to_podium(self):
        """From the winning move to the winner's screen, ready for a press."""
        self.end_beat()
        self.wait(0.6)
        self.press("roll")
        self.wait(0.6)

    def send(self, *events):
        """Keys, clicks or taps, as the window reports them."""
        with mock.patch.object(self.table.stage.window, "events", return_value=events):
            self.wait()

    def throw(self, *faces, mishap=None):
        throw = self.mock.throw(len(faces), self.t, mishap, faces)
        self.wait(max(throw.until, throw.rest + 1.5) - self.t)

    @property
    def mock(self):
        return self.table.camera.feed.camera

    @property
    def view(self):
        return self.loop.view

    @property
    def screen(self):
        """All the words that were really drawn."""
        return " | ".join(self.table.stage.window.texts)

    @property
    def state(self):
        return self.table.games.session.state

    @property
    def moves(self):
        return [str(move) for move in self.table.games.session.match.moves]

    @property
    def rolls(self):
        """The values of each roll, sorted: the camera's order is no concern of a test."""
        return [
            sorted(move.values) for move in self.table.games.session.match.moves if move.is_roll
        ]


def die(face, place=0):
    """A die as the reader reports it: from 4, "4:red", a doubt's name, or a twin's choices.

    "1>5" was kept as a 1 and knocked onto a 5. "1?5" was that, or else thrown.
    """
    x, y, size = 10.0 + 12 * place, 30.0, 10.0
    if isinstance(face, str) and face[1:2] in (">", "?"):
        kept, top = Face(int(face[0])), Face(int(face[2]))
        if ">" in face:
            return Die(kept.value, None, x, y, size, showing=top)
        return Die(None, None, x, y, size, doubt="knocked", choices=(kept, top), showing=top)
    if isinstance(face, tuple):
        return Die(None, None, x, y, size, doubt="twin", choices=face)
    if face in ("cocked", "unreadable", "untaught", "unknown"):
        return Die(None, None, x, y, size, doubt=face)
    face = Face(face) if isinstance(face, int) else parse_move(f"roll {face}").faces[0]
    return Die(face.value, face.colour, x, y, size)


class ScriptedTray(Camera):
    """Stands in for both a real camera and the tracker."""

    name = "a test's camera"
    paced = True

    def __init__(self):
        self.plugged_in = True
        self.picture = np.full((72, 96, 3), 128, np.uint8)
        self.tray, self.hindrance = Tray(), None
        self.wanted = Wanted(2)
        #: The dice that have landed, those of the roll before that lie there, and older ones.
        self.new = self.kept = self.older = ()
        #: The counted dice that the tray reports between throws.
        self.lying = ()
        self.still, self.joins = True, False

    @property
    def count(self):
        return self.wanted.count

    def capture(self, t):
        if not self.plugged_in:
            raise CameraError("The camera is unplugged.", "Check its cable.")
        return Frame(self.picture, t)

    def as_tracker(self, reader, wanted):
        self.expect(wanted)
        self.spend()
        return self

    def expect(self, wanted):
        self.wanted = Wanted.of(wanted)

    def spend(self):
        self.new, self.tray = (), Tray()

    def feed(self, frame, t):
        roll = None if self.hindrance else self._judge(frame, t)
        self.tray = dataclasses.replace(self.tray, hindrance=self.hindrance)
        return roll

    def _judge(self, frame, t):
        new, kind, lying = self.new, self.wanted.kind, (*self.kept, *self.older)
        dice = (*new, *self.kept) if kind == "hand" else new
        missing = self.count - len(dice)
        if not new:
            lasting = self.tray.waiting in ("snatched", "too-many")
            self.tray = self.tray if lasting else Tray(spent=self.lying)
        elif not self.still:
            self.tray = Tray("rest", new, lying)
        elif missing > 0 and kind != "up-to" and not self.joins:
            self.tray = Tray("kept" if kind == "hand" else "too-few", new, lying, missing)
        elif missing < 0:
            self.new, self.tray = (), Tray("too-many", (), new)
        elif any(die.doubt for die in new):
            self.tray = Tray("doubt", new, lying)
        else:
            self.new, self.tray = (), Tray(spent=(*new, *lying))
            return Roll(t, dice, frame, self.kept, self.older, self.joins)
        return None


class QuickEvening(Evening):
    frame_time = 0.1

    def __init__(self, *arguments, set_up=True, **chosen):
        self.glass = ScriptedTray()
        if set_up:
            chosen["set_up"] = True
        super().__init__(*arguments, **chosen)

    def _before_opening(self):
        self._parts.enter_context(mock.patch("pi.rig.open_camera", lambda *_: self.glass))
        self._parts.enter_context(mock.patch("pi.table.camera.feed.Tracker", self.glass.as_tracker))

    def land(self, *faces, still=True, kept=(), older=(), joins=False):
        """`kept` and `older` are the counted dice that still lie there, as in a `Roll`."""
        places = itertools.count()
        glass = self.glass
        glass.new, glass.kept, glass.older = (
            tuple(die(face, next(places)) for face in dice) for dice in (faces, kept, older)
        )
        glass.still, glass.joins = still, joins

    def leave(self, *faces):
        """With no throw, these are the counted dice that lie on the glass from now on."""
        self.glass.lying = tuple(die(face, place) for place, face in enumerate(faces))
        self.wait(1)

    def throw(self, *faces, **lying):
        self.wait()
        self.land(*faces, **lying)
        self.wait(1.2)

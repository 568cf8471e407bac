"""The one loop. It alone changes the table; the camera and the buttons only leave it news."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from itertools import count

from display.events import Event, Pick, PickDie, Press, Quit, Typed
from display.views import View
from hardware.camera import CameraStuck
from hardware.errors import HardwareError
from pi.app.faults import CameraFault, recover
from pi.notify import Notifier
from pi.scenes.menus.home import Home
from pi.table.camera.feed import FRAME_TIME
from pi.table.stage import BUTTONS, Scene
from pi.table.table import Table
from rules.messages import msg, sentences

log = logging.getLogger(__name__)

#: With no frame for this many seconds, the camera counts as gone.
SILENCE = 10.0
#: Seconds that the first frame may take: Windows can be slow to open a webcam.
OPENING = 60.0
#: Faults this close together, in seconds, are taken for one that will not go away.
FAULT_MEMORY = 30.0
#: With this many passes in a row at fault, not even a message can be shown.
HOPELESS = 5
#: Seconds that an unseen mock runs on after the last press, so that its throw is counted.
LAST_THROW = 4.0
DIMMED_TICK, BUSY_TICK = 0.1, 0.002

_STUCK = {
    "roll": msg("The ROLL button is stuck down: check its wires."),
    "stay": msg("The STAY button is stuck down: check its wires."),
    "hold": msg("The HOLD button is stuck down: check its wires."),
}


class Loop:
    """Time is passed in, so a clip or a test runs as fast as it can be read."""

    def __init__(self, table: Table, script: Iterable[tuple[float, Press]] = ()) -> None:
        """`script` is presses to be made at given times, in order."""
        self.table = table
        #: What is on the screen.
        self.view: View | None = None
        self._script = deque(script)
        self._shown: Scene | None = None
        #: The latest frame's own time, and when it reached the loop.
        self._last_frame: float | None = None
        self._last_heard = 0.0
        self._told_of_camera = False
        self._last_fault: float | None = None
        self._faults_in_a_row = 0

    def step(self, now: float) -> None:
        """One pass: rolls, then presses, then the passing of time, then the screen."""
        table = self.table
        table.stage.now = now
        self._settle()
        self._see()
        for event in (*self._presses(), *table.stage.window.events(now)):
            self._handle(event)
            self._settle()
        table.stage.scene.tick()
        self._settle()
        self._show()

    def step_safely(self, now: float) -> None:
        """A fault in a scene leads back to the saved game."""
        try:
            self.step(now)
        except CameraStuck:
            raise
        except Exception:
            self._faults_in_a_row += 1
            if self._faults_in_a_row >= HOPELESS:
                raise
            log.exception("Fault in %s", type(self.table.stage.scene).__name__)
            again = self._last_fault is not None and now - self._last_fault < FAULT_MEMORY
            self._last_fault = now
            recover(self.table, to_the_game=not again)
        else:
            self._faults_in_a_row = 0

    def run(self, notifier: Notifier) -> None:
        """Play in real time, with the camera on its own thread, until asked to stop."""
        table, start, stop = self.table, time.monotonic(), threading.Event()

        def clock() -> float:
            return time.monotonic() - start

        # A daemon, because a capture that hangs in the kernel must not keep the program alive.
        camera = threading.Thread(
            target=table.camera.feed.run, args=(clock, stop), name="camera", daemon=True
        )
        self._settle()
        camera.start()
        try:
            notifier.ready()
            while table.stage.running:
                now = clock()
                self.step_safely(now)
                notifier.alive(now)
                pause = DIMMED_TICK if table.stage.window.dimmed else FRAME_TIME
                time.sleep(max(BUSY_TICK, 0 if table.stage.scene.busy else now + pause - clock()))
        finally:
            notifier.stopping()
            stop.set()
            camera.join(3)

    def run_unseen(self) -> None:
        """Play every frame on the camera's own clock, until the clip or the script is over."""
        table = self.table
        last_press = self._script[-1][0] if self._script else 0.0
        end = last_press + LAST_THROW if table.camera.thrower.by_button else math.inf
        self._settle()
        with closing(table.camera.feed.camera):
            for frame in count():
                t = table.camera.feed.look(frame * FRAME_TIME)
                if table.camera.feed.fault and not table.camera.feed.ended:
                    raise table.camera.feed.fault
                if t is None or not table.stage.running or t > end:
                    return
                self.step(t)

    def _settle(self) -> None:
        """Greet a scene that has come to the top, and point the camera at what it wants."""
        table = self.table
        while self._shown is not table.stage.scene:
            self._shown = table.stage.scene
            table.stage.scene.shown()
        table.camera.feed.aim(
            table.stage.scene.reading_settings(table.dice.reading_settings),
            table.stage.scene.dice_wanted(),
        )

    def _see(self) -> None:
        table = self.table
        counted, latest = table.camera.feed.collect()
        if latest and latest.tray.arrived and not table.camera.tray.arrived:
            table.stage.window.wake(table.stage.now)
        if latest and latest.t != self._last_frame:
            self._last_frame, self._last_heard = latest.t, table.stage.now
        table.camera.frame = latest
        self._mind_camera()
        for frame in counted:
            table.stage.window.wake(table.stage.now)
            table.camera.thrower.release()
            table.stage.scene.rolled(frame)
            self._settle()
            self._keep_die_size()

    def _mind_camera(self) -> None:
        table = self.table
        fault = table.camera.feed.fault
        if isinstance(fault, CameraStuck):
            raise fault
        patience = OPENING if self._last_frame is None else SILENCE
        if not fault and table.stage.now - self._last_heard > patience:
            fault = HardwareError(
                msg("The camera sends no pictures."), msg("Switch off and check its cable.")
            )
            table.camera.frame = None
            if not table.camera.fault:
                table.camera.spend()
        table.camera.fault = fault
        if not fault:
            self._told_of_camera = False
        elif not self._told_of_camera and isinstance(table.stage.scene, Home):
            self._told_of_camera = True
            table.stage.push(CameraFault(table.stage, table.camera))

    def _keep_die_size(self) -> None:
        """The reader starts faster if it knows the size. Small drifts are not worth a write."""
        size, kept = self.table.camera.feed.die_size, self.table.preferences.now.die_size
        if size and abs(size - kept) > 0.1 * size:
            self.table.preferences.change(die_size=round(size, 1))

    def _presses(self) -> list[Press]:
        """A press on a dimmed table only wakes it: nobody could read what it would do."""
        presses = [Press(*press) for press in self.table.panel.poll()]
        if presses and self.table.stage.window.wake(self.table.stage.now):
            del presses[0]
        while self._script and self._script[0][0] <= self.table.stage.now:
            presses.append(self._script.popleft()[1])
        return presses

    def _handle(self, event: Event) -> None:
        scene = self.table.stage.scene
        match event:
            case Press(button="roll", long=True):
                scene.long_press()
            case Press(button=button):
                scene.press(button)
            case Pick(index=index):
                scene.pick(index)
            case PickDie(place=place):
                scene.pick_die(place)
            case Typed(text=text):
                scene.typed(text)
            case Quit():
                self.table.stage.running = False

    def _show(self) -> None:
        table = self.table
        table.stage.follow_settings()
        view = table.stage.scene.view()
        self.view = replace(view, banner=sentences(view.banner, self._banner()))
        table.stage.window.show(self.view, table.stage.now)
        lit = table.stage.scene.lamps()
        if lit is None:
            lit = [button for button in BUTTONS if getattr(view.buttons, button)]
        table.panel.light(*(button in lit and not table.stage.window.dimmed for button in BUTTONS))
        if (speech := table.stage.caller.take()) is not None:
            table.stage.window.say(speech)

    def _banner(self) -> str:
        table = self.table
        warnings = [table.store.warning or table.preferences.warning or table.dice.memory.fault]
        if table.camera.fault and not isinstance(table.stage.scene, CameraFault):
            warnings.append(table.camera.fault.problem)
        elif table.camera.real and self._last_frame is None and not table.camera.fault:
            warnings.append(msg("Opening the camera…"))
        if table.panel.fault:
            warnings.append(table.panel.fault.problem)
        warnings += [_STUCK[name] for name in table.panel.stuck()]
        return sentences(*warnings)

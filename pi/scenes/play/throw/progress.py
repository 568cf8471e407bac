"""The one owner of a throw in progress.

It tells the tracker what is wanted, gathers the dice, asks about whatever is in doubt, and hands
a whole roll to its scorer. Nothing else in a game or in Just dice looks at the tray.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from display.views import Live
from pi.scenes.play.throw.entering import EnterDice
from pi.scenes.play.throw.gathering import Gathering
from pi.scenes.play.throw.kept_dice import Lying, fit, split
from pi.scenes.play.throw.questions import (
    EnterDoubtful,
    KnockedOrThrown,
    TooFew,
    TrayQuestion,
    WhichWereKept,
)
from pi.scenes.play.throw.request import Equipment, Keep, Scorer, Thrown
from pi.scenes.play.throw.say_kept import SayKept, kept_before, scoring_places
from pi.scenes.play.throw.situation import Situation
from pi.scenes.play.throw.status import (
    Status,
    status_of,
    what_is_wrong,
)
from pi.scenes.play.throw.trouble import Remark, Trouble
from pi.table.camera.feed import TrackedFrame
from pi.table.camera.live import LARGE
from pi.table.camera.thrower import Kept
from pi.table.corrections import Shot
from pi.table.menu import Action
from pi.table.session import PartThrow
from rules import Face
from rules.keeping import KeepingState, values_of
from rules.messages import listed, msg, sentences
from rules.moves import IllegalMoveError
from vision.reading import Die

NO_COUNT = msg("That throw does not count.")


class ThrowInProgress:
    def __init__(self, equipment: Equipment, scorer: Scorer) -> None:
        self._equipment, self._stage, self._camera, self._scorer = (
            equipment,
            equipment.stage,
            equipment.camera,
            scorer,
        )
        self.remark = Remark(equipment.stage)
        self._trouble = Trouble(equipment.stage)
        self._gathering = Gathering(None)
        #: With `count = "button"`, the throw that ROLL would count.
        self._offered: PartThrow | None = None
        #: Where a button throws, the places in the hand of the dice that it will leave.
        self._picked: set[int] = set()
        #: Whether the tracker's last roll is the game's. After a menu or a refusal it may not be.
        self._in_step = False
        #: Whether dice have been refused since the last move.
        self._refusing = False

    # What is wanted

    @property
    def gathering(self) -> Gathering:
        """What has been gathered is dropped as soon as the game is in another position."""
        position = self._scorer.request.position
        if position is not self._gathering.position:
            self._gathering = Gathering(position)
        return self._gathering

    @property
    def situation(self) -> Situation:
        return Situation(
            self._scorer.request,
            self.gathering,
            self._camera,
            self._equipment.preferences.now.dice_owned,
            self._offered,
            frozenset(self._picked),
            self._in_step,
        )

    def status(self) -> Status:
        return status_of(self.situation, self._trouble.text, self._scorer.kind.quilt)

    @property
    def under_way(self) -> bool:
        return self.situation.under_way

    @property
    def stuck(self) -> bool:
        """Whether a roll is under way that needs somebody's help."""
        return self.under_way and bool(self._trouble.text or self._offered)

    def seen_since(self, pressed_at: float) -> bool:
        """Whether a frame from after a press has been read.

        Without that frame, a slow read would let a HOLD slip in ahead of a 1 that has landed.
        """
        frame = self._camera.frame
        return self._camera.blind or not frame or frame.t >= pressed_at

    def live(self) -> Live | None:
        """The tray's picture, with the dice that need attention marked."""
        return self._camera.live(LARGE, self._stage.now, self.situation.knocked)

    # What happens at the table

    def restart(self) -> None:
        """A menu has been open. Whatever lies in the tray now is no throw."""
        self._camera.spend()
        self._begin(in_step=False)
        self._forget_trouble()

    def moved(self) -> None:
        """The game has moved on, by a roll or by a choice."""
        tray, position = self._camera.tray, self._scorer.request.position
        too_early = self._refusing and bool(tray.arrived)
        self._begin(in_step=True)
        if position and position.last and position.last.move.is_roll:
            self._forget_trouble()
        elif not tray.arrived and not tray.hindrance:
            self._trouble.drop()  # a throw that went wrong is not the next player's concern
        if too_early:
            self._camera.spend()
            self.remark.make(msg("That throw came too early. It does not count."))

    def rolled(self, frame: TrackedFrame) -> None:
        """The tracker has counted `frame.roll`."""
        now, roll = self.situation, frame.roll
        if not roll:
            return
        thrown = replace(roll, dice=roll.thrown) if now.keeping else roll
        part = PartThrow(thrown.faces, self._camera.source, Shot.of(replace(frame, roll=thrown)))
        if not now.request.count:
            self._turn_away(now.request.refusal)
        elif not now.request.position:
            self._scorer.score(Thrown((part,), replaces=roll.joins))
        elif roll.joins and (not now.keeping or (self._in_step and not now.gathering.parts)):
            self.remark.make(msg("The late die does not count."))
        elif now.keeping and now.short_of_dice:
            self._refuse(now.instruction)
        elif now.keeping:
            if roll.joins:
                del now.gathering.parts[-1:]
            self._add_beside_hand(part, _faces(roll.kept), _faces(roll.older))
        elif len(part.faces) != now.count:
            return  # it was read for another move than the one now due, so it is nobody's
        elif self._needs_confirming:
            self._offered = part
            self._stage.cue("tick")
        else:
            self._add(part)

    def tick(self) -> None:
        now, tray = self.situation, self._camera.tray
        self._refusing = not now.request.count
        if self._refusing and tray.waiting in ("doubt", "too-many"):
            self._camera.spend()  # dice that cannot be read make no roll, and are refused too
            self._turn_away(now.request.refusal)
        if now.keeping:
            self._watch_hand(now, now.keeping)
        wrong = what_is_wrong(self.situation)
        self._trouble.notice(wrong)
        self._offered = None if wrong else self._offered

    def press(self) -> None:
        """ROLL. What it does is what `status` calls it."""
        now, frame = self.situation, self._camera.frame
        step = now.step(troubled=bool(self._trouble.text))
        if step == "count" and (part := self._offered):
            self._offered = None
            self._add(part)
        elif step == "enter":
            self.enter_by_hand(self._camera.spend)
        elif step == "say-kept" and now.keeping:
            self._stage.push(SayKept(self._stage, now.keeping, self._quilt, self._declare))
        elif step == "too-few" and frame:
            enter, count = partial(self._ask_about, frame), len(frame.tray.arrived)
            self._ask(TooFew(self._equipment, count, enter, can_make_do=not now.gathering.parts))
        elif step in ("doubt", "which-kept") and frame and frame.tray.arrived:
            self._ask_about(frame)
        elif step == "which-kept":
            self._ask_which_were_kept()
        elif step == "throw":
            self._throw_by_button()
        else:
            self._stage.cue("tick")
            self.remark.make(self.status().waiting)

    def pick_die(self, place: int) -> bool:
        """Keep a die of the hand, or don't, where a button throws. Returns whether it could."""
        now = self.situation
        if not (now.keeping and now.can_pick and place < len(now.keeping.hand)):
            return False
        self._picked ^= {place}
        self.remark.clear()
        self._stage.cue("tick")
        return True

    def enter_by_hand(self, done: Action) -> None:
        """Nothing changes until the last die has been entered."""
        now = self.situation

        def entered(kept: Keep | None, faces: tuple[Face, ...]) -> None:
            if kept is not None:
                self._gathering = Gathering(now.request.position, kept=kept)
            self._add(PartThrow(faces, "hand"))
            done()

        def ask(kept: Keep | None) -> None:
            count = now.keeping.to_throw(kept) if now.keeping and kept is not None else now.due
            faces = [None] * count
            self._stage.push(
                EnterDice(self._stage, self._scorer.kind, faces, partial(entered, kept))
            )

        if now.keeping:
            self._stage.push(SayKept(self._stage, now.keeping, self._quilt, ask))
        else:
            ask(None)

    # Gathering the dice

    def _add(self, part: PartThrow) -> None:
        """Take dice of a roll whose size is known."""
        self.gathering.parts.append(part)
        now = self.situation
        if now.request.position and now.due:
            self._stage.cue("plain")
            self._stage.say(listed(face.value for face in part.faces), now.instruction)
        else:
            self._finish(now.gathering.kept or ())

    def _add_beside_hand(self, part: PartThrow, last: Lying, older: Lying) -> None:
        """Take dice that landed among others: those of the tracker's `last` roll, and `older`."""
        state, gathering = self.situation.keeping, self.gathering
        assert state
        if gathering.parts:
            gathering.follow((*last, *older), state.dice - len(part.faces))
        elif self._in_step and len(last) + len(part.faces) <= len(state.hand):
            gathering.lying, gathering.others = last, older
        else:  # the tracker may also have mixed up two dice with the same face
            gathering.others, gathering.lying = split((*last, *older), state.aside)
        gathering.parts.append(part)
        self._settle()

    def _settle(self) -> None:
        """Count the roll if the glass leaves no doubt about it. Otherwise wait, or ask."""
        now = self.situation
        assert now.keeping
        gathering, misread = now.gathering, now.request.misread
        try:
            gathering.fit = fit(now.keeping, len(gathering.faces), gathering.lying, misread)
        except IllegalMoveError as error:
            gathering.parts, gathering.fit = [], None
            self._refuse(str(error))
            return
        self._in_step = False
        if gathering.fit.certain:
            self._finish(gathering.fit.keeps[0])
        elif not gathering.fit.missing:
            self._ask_which_were_kept()

    def _watch_hand(self, now: Situation, state: KeepingState) -> None:
        tray, gathering = self._camera.tray, now.gathering
        lie_there = tray.waiting in ("kept", "doubt") and any(die.face for die in tray.arrived)
        if self._camera.blind:
            gathering.looked = False
        elif lie_there or tray.waiting == "snatched":
            gathering.looked = True
        awaited = gathering.fit and not tray.arrived
        if awaited and gathering.put_back(state, _faces(tray.spent), now.request.misread):
            self._settle()

    def _finish(self, kept: Keep) -> None:
        parts, self._gathering = tuple(self.gathering.parts), Gathering(None)
        self._scorer.score(Thrown(parts, kept))

    def _declare(self, kept: Keep) -> None:
        self._camera.spend()
        self.gathering.kept = kept

    def _refuse(self, reason: str) -> None:
        self._in_step = False
        self._stage.cue("ask")
        self.remark.make(NO_COUNT, reason)

    def _turn_away(self, refusal: str) -> None:
        if refusal:
            self._stage.cue("ask")
            self.remark.make(sentences(NO_COUNT, refusal))

    # Asking

    def _ask(self, question: TrayQuestion) -> None:
        if self._camera.thrower.by_button:
            question.throw_again = self._throw_afresh
        self._stage.push(question)

    def _ask_about(self, frame: TrackedFrame) -> None:
        """Ask about each die that has landed and is in doubt, and then take them all."""
        tray = frame.tray
        faces = tuple(die.face for die in tray.arrived if die.face)
        if knocked := next((die for die in tray.arrived if die.doubt == "knocked"), None):
            self._ask(
                KnockedOrThrown(self._equipment, self._quilt, frame, knocked, self._ask_about)
            )
        elif len(faces) < len(tray.arrived) or tray.waiting == "too-few":
            done = partial(self._answered, frame)
            self._ask(EnterDoubtful(self._equipment, self._scorer.kind, frame, done))
        else:
            self._answered(frame, PartThrow(faces, self._camera.source, Shot.of(frame)))
            if tray.waiting == "kept" and self.gathering.fit and self.gathering.fit.missing:
                self._ask_which_were_kept()

    def _answered(self, frame: TrackedFrame, part: PartThrow) -> None:
        now = self.situation
        self._camera.spend()
        if part.faces and now.keeping:
            self._in_step = False  # the tray does not say which roll each counted die is of
            self._add_beside_hand(part, _faces(frame.tray.spent), ())
        elif part.faces:
            self._add(part)

    def _ask_which_were_kept(self) -> None:
        state, found = self.situation.keeping, self.gathering.fit
        assert state and found
        enter = self._enter_one_more if found.missing else None
        question = WhichWereKept(self._equipment, self._quilt, found.keeps, self._finish, enter)
        merits = [state.merit(values_of(keep)) for keep in found.keeps]
        question.selected = merits.index(max(merits)) if merits else 0
        self._ask(question)

    def _enter_one_more(self) -> None:
        def entered(faces: tuple[Face, ...]) -> None:
            self.gathering.parts.append(PartThrow(faces[-1:], "hand"))
            self._settle()

        faces = [*self.gathering.faces, None]
        self._stage.push(EnterDice(self._stage, self._scorer.kind, faces, entered))

    # Where a button throws

    def _throw_afresh(self) -> None:
        if self.gathering.fit:
            self._gathering = Gathering(None)
        self._camera.thrower.release()
        self._throw_by_button()

    def _throw_by_button(self) -> None:
        """In Farkle, no die picked means every die that scores."""
        now = self.situation
        state, count, kept = now.keeping, now.count, None
        if state:
            places = self._picked or (set() if state.whole_hand else scoring_places(state))
            keep = tuple(state.hand[place] for place in sorted(places))
            if reason := state.why_not_keep(keep):
                self.remark.make(msg("Those dice cannot be kept."), reason)
                return
            count, self._picked = state.to_throw(keep), places
            if not self._in_step and not state.whole_hand:
                self._declare(keep)  # the picked dice may no longer be on the glass
            elif count < len(state.hand):
                kept = Kept(keep, state.whole_hand)
        self._camera.throw(count, self._quilt, self._stage.now, kept)

    # Small things

    @property
    def _quilt(self) -> bool:
        return self._scorer.kind.quilt

    @property
    def _needs_confirming(self) -> bool:
        """Where dice are kept, a throw that could be replaced would be a free look."""
        keeps = isinstance(self._scorer.request.position, KeepingState)
        return self._equipment.preferences.now.count == "button" and not keeps

    def _begin(self, in_step: bool) -> None:
        state = self.situation.keeping
        self._offered, self._in_step = None, in_step
        self._picked = kept_before(state) if state else set()
        self._refusing = not self._scorer.request.count
        self.remark.clear()

    def _forget_trouble(self) -> None:
        self._trouble.notice(self._trouble.text if self._camera.tray.hindrance else "")


def _faces(dice: Sequence[Die]) -> Lying:
    return [die.face for die in dice]

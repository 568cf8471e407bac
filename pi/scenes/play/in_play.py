"""A game at the table: all that its modes and menus work with."""

from dataclasses import replace
from random import Random

from display.views import Avatar, GameView
from pi.scenes.play.throw.progress import ThrowInProgress
from pi.scenes.play.throw.request import DiceKind, Equipment, Request, Thrown
from pi.table.board import board_view, last_roll
from pi.table.lineup import drawn
from pi.table.session import Session
from rules import Match, State
from rules.messages import msg
from vision.taught.custom import CustomFace


class InPlay:
    """It is also the scorer of its throw in progress."""

    def __init__(self, equipment: Equipment, session: Session, random: Random) -> None:
        self.stage, self.dice, self.preferences = (
            equipment.stage,
            equipment.dice,
            equipment.preferences,
        )
        self.session, self.random, self._equipment = session, random, equipment
        self.throw = ThrowInProgress(equipment, self)
        #: The faces that were learnt from rolls which have been undone since.
        self._unlearnt: set[CustomFace] = set()

    def of(self, session: Session) -> "InPlay":
        """Another game at the same table."""
        return InPlay(self._equipment, session, self.random)

    @property
    def request(self) -> Request:
        state, mover = self.session.state, self.session.mover
        if not mover:
            return Request(0, state)
        if mover.computer:
            return Request(0, state, msg("{name} is playing.", name=state.name))
        if not state.dice:
            return Request(0, state, msg("Choose first."))
        return Request(state.dice, state, misread=tuple(self.session.misread))

    @property
    def kind(self) -> DiceKind:
        """Until the family has thrown, the game is the best guess at their dice."""
        faces, taught = self.throw.gathering.faces or self.session.last_thrown, self.dice.taught
        if not faces:
            return DiceKind(self.dice.quilt, self.session.match.game.quilt or bool(taught), None)
        coloured = any(face.colour for face in faces)
        quilt = coloured or bool(taught and len(taught.colours) < 2)
        return DiceKind(self.dice.quilt, quilt, coloured)

    def score(self, thrown: Thrown) -> None:
        self.session.roll(thrown.parts, thrown.kept)

    def go_back_to(self, match: Match) -> None:
        """Make another version the game. What a roll has taught goes, and comes back, with it."""
        memory, before = self.dice.memory, self.session.learnt
        self.session.become(match)
        now = self.session.learnt
        gone, back = (before - now) & set(memory.learnt), now & self._unlearnt
        for face in gone:
            memory.take_back(face)
        for face in back:
            memory.restore(face)
        self._unlearnt ^= gone | back

    @property
    def avatars(self) -> tuple[Avatar, ...]:
        return tuple(map(drawn, self.session.players))

    def thrower_in(self, state: State) -> Avatar:
        """The person who is to move in that position."""
        return replace(self.avatars[state.seat], up=state.rotation.thrower(state.seat)).thrower

    def board(self) -> GameView:
        match = self.session.match
        return board_view(match.game, match.state, self.avatars, last_roll(match), self.kind.quilt)

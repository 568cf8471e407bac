"""A position as the screen shows it: the board, the last throw, and what it did."""

from collections.abc import Sequence
from dataclasses import replace

from display.boards import board_of
from display.views import Avatar, Beat, Cheers, Dice, GameView, ScoreChange, Tone, WinView
from rules import Game, Match, Move, State
from rules.keeping import KeepingState
from rules.moves import PLAY_ON

_TONES: dict[str, Tone] = {"score": "good", "bank": "good", "win": "good", "bust": "bad"}


def last_roll(match: Match) -> Move | None:
    """The winner's dice are put away when the others play on."""
    place = match.last_roll
    return None if place is None or PLAY_ON in match.moves[place:] else match.moves[place]


def dice_of(state: State, roll: Move | None, quilt: bool) -> Dice:
    """Where the hand is all the dice, the kept ones are among them, and come first."""
    if not roll:
        return Dice(quilt=quilt)
    kept = roll.kept if isinstance(state, KeepingState) and state.whole_hand else ()
    return Dice((*kept, *roll.faces), quilt, kept=tuple(range(len(kept))))


def _seated(players: Sequence[Avatar], state: State) -> tuple[Avatar, ...]:
    """Who is away, and who of each side has the dice."""
    rotation = state.rotation
    return tuple(
        replace(
            player,
            away=seat in state.away,
            people=tuple(
                replace(one, away=(seat, place) in rotation.out)
                for place, one in enumerate(player.people)
            ),
            up=rotation.thrower(seat) if player.people else 0,
        )
        for seat, player in enumerate(players)
    )


def board_view(
    game: Game, state: State, players: Sequence[Avatar], roll: Move | None, quilt: bool
) -> GameView:
    """With no buttons, and waiting for nothing."""
    return GameView(
        game=game.name,
        state=state,
        players=_seated(players, state),
        turn=state.turn,
        dice=dice_of(state, roll, quilt),
        said=state.last.text if state.last else "",
        tone=_TONES.get(state.last.kind, "plain") if state.last else "plain",
        choice=None,
    )


def beat_of(game: Game, before: State, state: State, now: float, animated: bool) -> Beat:
    """For the move from `before` to `state`. With nothing moving there is nothing to wait for."""
    return Beat(before, now, board_of(game.name).suspense(before, state) if animated else 0.0)


def in_beat(view: GameView, beat: Beat) -> GameView:
    """The view turned back to whoever made the last move."""
    return replace(
        view, beat=beat, turn=beat.before.turn, players=_seated(view.players, beat.before)
    )


def podium_view(game: Game, state: State, players: Sequence[Avatar], cheers: Cheers) -> WinView:
    """With no buttons."""
    return WinView(
        title=state.verdict,
        players=_seated(players, state),
        scores=state.scores,
        ranking=state.ranking,
        note=game.title,
        ribbon=cheers.ribbon,
        tally=cheers.tally,
    )


def score_changes(players: Sequence[Avatar], old: State, new: State) -> tuple[ScoreChange, ...]:
    return tuple(map(ScoreChange, players, old.scores, new.scores))

"""What is no game's own: who leaves, joins or throws for a side, and playing on after a win."""

from dataclasses import replace

from rules.game import Game
from rules.messages import msg, plural
from rules.moves import END, PLAY_ON, IllegalMoveError, Move
from rules.state import GAME_OVER, Event, State

_NO_SUCH_PLAYER = msg("There is no such player.")


def step(game: Game, state: State, move: Move) -> State:
    """The position after any move, or IllegalMoveError with the reason."""
    # An added game may have a choice of its own with one of these words.
    if not move.is_seating or move in state.choices:
        return _handed_on(state, state.step(move))
    if reason := refusal(game, state, move):
        raise IllegalMoveError(reason)
    if move.is_playing_on:
        after, seat, text = _play_on(state, move)
    elif move.is_in_side:
        after, seat, text = _change_in_side(state, move)
    else:
        after, seat, text = _change_of_seat(state, move)
    return replace(after, last=Event(seat, move, "plain", text)).announced(state)


def refusal(game: Game, state: State, move: Move) -> str | None:
    """Why a seating move cannot be played now, or None if it can."""
    if state.over:
        return None if move == PLAY_ON and state.can_play_on else GAME_OVER
    if move.is_playing_on:
        if move == END and state.playing_on:
            return None
        return msg("The game is not over.")
    return _why_not_in_side(state, move) if move.is_in_side else _why_not_seat(game, state, move)


def _handed_on(before: State, after: State) -> State:
    """`after`, with the next of the mover's side to throw for it if their turn has ended."""
    if not before.rotation.sides or before.in_roll_off:
        return after
    if after.turn == before.turn and after.mid_turn:
        return after
    return replace(after, rotation=after.rotation.handed_on(before.seat))


def _play_on(state: State, move: Move) -> tuple[State, int, str]:
    if move == END:
        return replace(state.turn_passed(), turn=None), state.seat, msg("The game ends here.")
    since = state.last.seat if state.last else 0
    seat = min(state.playing, key=lambda seat: (seat - since) % len(state.players))
    return replace(state, turn=seat), seat, msg("The others play on.")


def _change_of_seat(state: State, move: Move) -> tuple[State, int, str]:
    (seat,) = move.numbers
    name = state.players[seat]
    if move.verb == "pass":
        text = msg("{name} passes the dice on.", name=state.name)
        return _handed_on(state, state.turn_passed()), seat, text
    if len(staying := state.rotation.staying(seat)) == 1:
        name = state.people(seat)[staying[0]]
    if move.verb == "leave":
        return state.after_leaving(seat), seat, msg("{name} leaves the game.", name=name)
    if seat in state.unseated:
        return state.after_joining(seat), seat, msg("{name} joins the game.", name=name)
    return state.after_joining(seat), seat, msg("{name} is back.", name=name)


def _change_in_side(state: State, move: Move) -> tuple[State, int, str]:
    rotation, found = state.rotation, state.rotation.find(*move.numbers)
    assert found is not None
    seat, person = found
    name = rotation.sides[seat][person]
    if move.verb == "out":
        rotation, text = rotation.without(seat, person), msg("{name} leaves the game.", name=name)
    elif move.verb == "in":
        rotation, text = rotation.with_back(seat, person), msg("{name} is back.", name=name)
    else:
        rotation, text = rotation.handed_to(seat, person), msg("{name} has the dice.", name=name)
    return replace(state, rotation=rotation), seat, text


def _why_not_seat(game: Game, state: State, move: Move) -> str | None:
    (seat,) = move.numbers
    if not 0 <= seat < len(state.players):
        return _NO_SUCH_PLAYER
    name = state.players[seat]
    if move.verb == "join":
        return None if seat in state.away else msg("{name} is playing already.", name=name)
    if seat in state.away:
        return msg("{name} is not playing just now.", name=name)
    if move.verb == "pass":
        return None if seat == state.turn else msg("{name} does not have the dice.", name=name)
    if state.playing_on or len(state.present) > game.min_players:
        return None
    return plural(
        "{game} needs {n} player.", "{game} needs {n} players.", game.min_players, game=game.title
    )


def _why_not_in_side(state: State, move: Move) -> str | None:
    if not (found := state.rotation.find(*move.numbers)):
        return _NO_SUCH_PLAYER
    seat, person = found
    name, staying = state.people(seat)[person], state.rotation.staying(seat)
    if move.verb == "in":
        return msg("{name} is playing already.", name=name) if person in staying else None
    if person not in staying:
        return msg("{name} is not playing just now.", name=name)
    if move.verb == "out" and len(staying) == 1:
        return msg("{name} is the last of that side.", name=name)
    return None

"""What registering a game earns it: seeded random play, over its players and options."""

import copy
from functools import cache
from random import Random

import pytest

from rules import GAMES, HOLD, STAY, Face, Match, Move, RulesError, Terms, read_game, write_game
from rules.advice import coach, computer
from rules.lesson import worked_turn
from rules.messages import Message, translate
from rules.moves import UNDO
from rules.sums import LEVELS, sum_for
from tests.pseudo_language import PseudoLanguage, bypassed
from tests.rules.playing import NAMES, has_a_free_seat, played_out
from tools import playthroughs

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))]

GAMES_OF_EACH = 12


@cache
def matches(game):
    random = Random(game.name)
    counts = range(game.min_players, game.max_players + 1)
    found = []
    for number in range(GAMES_OF_EACH):
        options = {option.key: random.choice(option.choices)[0] for option in game.options}
        match = Match.start(game, NAMES[: counts[number % len(counts)]], options)
        found.append(played_out(match, random))
    return found


def some_positions(game):
    random = Random(1)
    for match in matches(game):
        for index in (0, *random.choices(range(len(match.moves)), k=6), len(match.moves)):
            yield match.before(index)


def test_random_play_ends_with_the_best_scores_winning(game):
    for match in matches(game):
        *during, end = match.states
        assert end.over
        best = min(end.scores) if game.lowest_wins else max(end.scores)
        assert end.winners == tuple(i for i, score in enumerate(end.scores) if score == best)
        assert not any(state.over or state.winners for state in during)
        assert (end.dice, end.choices) == (0, ())


def test_replay_gives_the_same_states(game):
    for match in matches(game):
        assert read_game(write_game(match)).states == match.states


def test_undo_inverts_a_move(game):
    for match in some_positions(game):
        if match.moves:
            assert match.undo().play(match.moves[-1]) == match
            assert match.play("undo").state == match.states[-2]
            assert match.play_all(["undo", match.moves[-1]]) == match


def test_chips_are_conserved(game):
    for match in matches(game):
        held = [state.result() for state in match.states]
        totals = {sum(result.get("chips", ())) + result.get("pot", 0) for result in held}
        assert totals == {match.options.get("chips", 0) * len(match.players)}


def test_an_illegal_move_changes_nothing_and_says_why(game):
    for match in some_positions(game):
        state, before = match.state, copy.deepcopy(match.state)
        wrong = [STAY, HOLD, Move.take([13]), Move("dance"), Move("undo", numbers=(1,))]
        wrong += [Move.roll([1] * count) for count in range(8) if not count or count != state.dice]
        wrong += [Move.roll([1], kept=[1] * 7), Move.score("dance"), Move.keep([1])]
        wrong += [Move.roll([Face(7)] * state.dice), *([] if match.moves else [UNDO])]
        for move in wrong:
            if move not in state.choices:
                with pytest.raises(RulesError, match=r"^[A-Z].* .*\.$"):
                    match.play(move)
        assert match.state == before


def throws(match):
    """Each roll's thrower, and the very faces that were thrown."""
    played = zip(match.states, match.moves, strict=False)
    return [(state.turn, id(move.faces)) for state, move in played if move.is_roll]


def test_a_corrected_game_could_have_been_played_and_no_throw_changes_hands(game):
    random = Random(2)
    for match in [*matches(game), *evenings(game)]:
        index = random.choice([i for i, move in enumerate(match.moves) if move.is_roll])
        old = match.moves[index]
        roll = Move.roll((random.randint(1, 6) for _ in old.faces), kept=old.kept)
        correction = match.correction(index, roll)
        corrected = correction.match
        assert corrected.moves[: index + 1] == (*match.moves[:index], roll)
        assert corrected.states == read_game(write_game(corrected)).states
        kept, before = [t for t in throws(corrected) if t[1] != id(roll.faces)], throws(match)
        assert kept == [throw for throw in before if throw in set(kept)]
        assert len(kept) == len(before) - 1 or any("no longer" in n for n in correction.notes)
        assert match.correct(index, old) == match


@cache
def evenings(game):
    """Games on uneven terms, in which players come and go."""
    random, found = Random(game.name), []
    for _ in range(4):
        seats = min(3, game.max_players)
        terms = Terms(random.randrange(seats), tuple(random.choices(range(4), k=seats)))
        options = {option.key: option.choices[0][0] for option in game.options}
        match = Match.start(game, NAMES[:seats], options, terms)
        while not match.state.over:
            seat, luck = random.randrange(len(match.players)), random.random()
            if luck < 0.04 and match.can_leave(seat):
                match = match.leave(seat)
            elif luck < 0.1 and seat in match.state.away:
                match = match.come_back(seat)
            elif luck > 0.98 and has_a_free_seat(match):
                match = match.join(NAMES[len(match.players)], random.randrange(4))
            else:
                match = match.play(computer.play(match.state, "fair", random))
        found.append(match)
    return found


def test_players_come_and_go_and_the_game_still_ends_and_replays(game):
    for match in evenings(game):
        assert match.state.winners
        assert read_game(write_game(match)) == match
        assert not any(state.turn in state.away for state in match.states)
        held = [state.result() for state in match.states]
        assert len({sum(result.get("chips", ())) + result.get("pot", 0) for result in held}) == 1


def test_every_sum_has_its_answer_among_three_and_shows_only_its_own_dice(game):
    random = Random(3)
    for event in (state.last for state in matches(game)[1].states[1:]):
        for level in LEVELS:
            asked = sum_for(event, level)
            assert asked or not event.move.is_roll
            if asked:
                answers = asked.answers(random)
                assert asked.total in answers
                assert len(set(answers)) == 3 and min(answers) >= 0
                assert LEVELS.index(asked.level) <= LEVELS.index(level)
                shown = tuple(face.value for face in asked.faces)
                assert asked.parts[len(asked.parts) - len(shown) :] == shown


def test_the_worked_turn_plays_with_any_options(game):
    for match in matches(game):
        pages = worked_turn(game, NAMES, match.options)
        assert all(page.text for page in pages)
        assert sum(bool(page.move) for page in pages) >= min(2, len(game.lesson) or 1)


def test_every_move_is_told_in_sentences_and_only_the_last_is_a_win(game):
    for match in matches(game):
        for before, move, after in zip(match.states, match.moves, match.states[1:], strict=False):
            assert (after.last.seat, after.last.move) == (before.turn, move)
            assert after.last.text[-1] in ".!"
            assert (after.last.kind == "win") == after.over
            assert 0 < before.dice <= match.options.get("dice", game.dice) or before.choices


def test_all_that_a_game_says_can_be_translated(game):
    said = {game.title, game.blurb, game.ages, game.credit, *game.how_to_play}
    said |= {option.told(value) for option in game.options for value, _ in option.choices}
    for options in ({}, *({variant.key: variant.value} for variant in game.variants)):
        said |= {*game.explained(options), *(p.text for p in worked_turn(game, NAMES, options))}
    for match in some_positions(game):
        state = match.state
        said |= {state.how_to_win, state.head_start_label(1)}
        said |= {state.hint, state.verdict, *map(state.label_of, state.choices)}
        said |= {state.refusal(Move.roll([1] * 7)), state.refusal(Move("1"))}
        if advice := coach.advise(state):
            said |= {
                advice.title,
                advice.text,
                *(bar.label for bar in advice.chances + advice.figures),
            }
    said |= {state.last.text for match in matches(game)[:4] for state in match.states[1:]}
    if not isinstance(game.title, Message):
        return  # A game may speak in plain strings, which stay English.
    assert not bypassed((translate(text, PseudoLanguage()) for text in said), (*NAMES, "roll"))


def test_the_coach_advises_a_legal_choice_whenever_there_is_one(game):
    for match in some_positions(game):
        state = match.state
        advice = coach.advise(state)
        assert (advice is not None) == (len(state.alternatives) > 1)
        if advice:
            assert advice.best in state.alternatives
            assert len(advice.rolls) in (0, 6**state.dice)
            assert len(advice.chances) <= 3


def test_the_recorded_playthrough_still_plays_the_same(game):
    path = playthroughs.FOLDER / f"{game.name}.txt"
    assert path.exists(), "record it with: python -m tools.playthroughs"
    recorded = path.read_text(encoding="utf-8")
    moves = [line.split("|")[0] for line in recorded.splitlines()]
    match = playthroughs.opening(game).play_all(moves)
    assert match.state.over
    assert playthroughs.transcript(match) == recorded

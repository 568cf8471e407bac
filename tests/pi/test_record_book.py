import csv
import io
from dataclasses import replace
from random import Random

import pytest

from pi.record_book import Best, Editor, RecordBook
from pi.record_book.export import game_rows
from pi.record_book.fairness import ENOUGH, chance_of_at_least, judge
from pi.spreadsheets import as_csv
from pi.store import Player, Store, StoreError
from rules import Match, Move, parse_move, read_game
from rules.advice import computer
from tests.pi.keeping import ANN, BEN, FIRST_WINS, OWL, SECOND_WINS, keep

WHOLE_BUG = "1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 6"


@pytest.fixture
def store():
    with Store() as store:
        yield store


@pytest.fixture
def book(store):
    return RecordBook(store)


def figures(book):
    return {s.name: (s.games, s.wins, s.streak, s.longest_streak) for s in book.standings()}


def test_games_wins_and_streaks(store, book):
    for moves in (FIRST_WINS, FIRST_WINS, SECOND_WINS, FIRST_WINS, "3 4"):
        keep(store, moves)
    keep(store, FIRST_WINS, (BEN, OWL))
    assert figures(book) == {"Ann": (4, 3, 1, 2), "Ben": (5, 2, 1, 1), "Owl": (1, 0, 0, 0)}


def test_a_shared_win_is_a_win_for_both(store, book):
    keep(store, "6 6 6 6 6 6, 6 6 6 6 6 6", game="sequences", target=50)
    assert figures(book) == {"Ann": (1, 1, 1, 1), "Ben": (1, 1, 1, 1)}
    assert book.standings()[0].bests == (Best("sequences", "70 points (Play to: 50)"),)


def test_a_game_played_alone_sets_a_best_but_is_no_win(store, book):
    for moves in (f"6, 6, {WHOLE_BUG}", f"6, {WHOLE_BUG}", f"6, 6, 6, {WHOLE_BUG}"):
        keep(store, moves, (ANN,), "bug")
    assert figures(book) == {"Ann": (3, 0, 0, 0)}
    assert book.standings()[0].bests == (Best("bug", "won in 14 rolls"),)


def test_the_standard_rules_are_listed_before_house_rules(store, book):
    keep(store, FIRST_WINS)
    keep(store, ", ".join(["6 6"] * 9 + ["hold"]), target=100)
    assert [one.house_rules for one in book.standings()[0].averages] == ["", "Play to: 10"]


def test_a_computer_is_not_the_person_of_the_same_name(store, book):
    keep(store, FIRST_WINS, (Player("Owl"), OWL))
    assert [(s.computer, s.wins) for s in book.standings()] == [(False, 1), (True, 0)]


def test_games_are_listed_newest_first_and_can_be_picked_out(store, book):
    keep(store, FIRST_WINS)
    keep(store, "1", (ANN,), "bug")
    keep(store, "")
    assert [(e.number, e.over) for e in book.games()] == [(2, False), (1, True)]
    assert book.games(limit=1) == book.games(game="bug") != book.games(player="Ben")


def test_the_earlier_game_is_these_players_last_finished_one(store, book):
    assert book.earlier(first := keep(store, FIRST_WINS)) is None
    keep(store, SECOND_WINS, (ANN, OWL))
    assert book.earlier(keep(store, "3 4")) == first


def test_a_removed_game_takes_its_wins_and_throws_with_it(store, book):
    keep(store, SECOND_WINS)
    keep(store, FIRST_WINS)
    Editor(store).erase_game(1)
    assert (figures(book)["Ben"], book.fairness().counts) == ((1, 0, 0, 0), (0, 0, 0, 0, 0, 2))
    for number in (1, 10**30):
        with pytest.raises(StoreError, match="no game"):
            Editor(store).erase_game(number)


def test_a_removed_player_leaves_no_trace_and_the_others_keep_their_records(tmp_path):
    gone = Player("Bartholomew", "bear")
    with Store(tmp_path / "games.sqlite3") as store:
        book = RecordBook(store)
        store.keep_players([ANN, gone])
        keep(store, FIRST_WINS, (gone, OWL))
        keep(store, FIRST_WINS, (ANN, gone))
        assert Editor(store).erase_player(store.players()[1]) == 2
        assert (figures(book), store.players()) == ({"Ann": (1, 1, 1, 1)}, (ANN,))
        assert read_game(book.written(2)).players == ("Ann", "(removed)")
        assert (store.last_game(), store.notice) == (None, "")
    assert not any(b"Bartholomew" in file.read_bytes() for file in tmp_path.iterdir())


def test_only_real_dice_count_for_fairness(store, book):
    for source in ("mock", "hand", "computer", None):
        keep(store, "2 2", source=source)
    keep(store, "3:red 3:blue")
    match = keep(store, "3 4, 5 5, 6 6")
    store.save(match.undo().correct(0, Move.roll([4, 4])))
    assert book.fairness().counts == (0, 0, 0, 2, 2, 0)
    assert book.fairness(quilt=True).counts == (0, 0, 2, 0, 0, 0)


@pytest.mark.parametrize(("x", "p"), [(0, 1), (4.351, 0.5), (11.070, 0.05), (20.515, 0.001)])
def test_chi_square_matches_the_printed_tables(x, p):
    assert chance_of_at_least(x) == pytest.approx(p, rel=1e-3)


@pytest.mark.parametrize(
    ("counts", "verdict", "words"),
    [
        ((0, 0, 0, 0, 0, 0), "too-few", "Too few"),
        ((0, 0, 0, 0, 0, ENOUGH - 1), "too-few", "119 dice"),
        ((95, 104, 110, 92, 101, 98), "fair", "look fair"),
        ((95, 95, 95, 90, 90, 135), "doubtful", "6 has come up 135 times"),
        ((40, 112, 112, 112, 112, 112), "unfair", "1 has come up 40 times"),
        ((0, 0, 0, 0, 0, 10**6), "unfair", "do not look fair"),
    ],
)
def test_the_verdict_in_words(counts, verdict, words):
    fairness = judge(counts)
    assert fairness.verdict == verdict
    assert words in fairness.text


def test_fair_dice_are_doubted_about_one_time_in_twenty():
    random = Random(1)
    throws = (random.choices(range(6), k=ENOUGH) for _ in range(2000))
    verdicts = [judge(tuple(map(dice.count, range(6)))).verdict for dice in throws]
    assert 70 < verdicts.count("doubtful") < 130
    assert verdicts.count("unfair") < 8


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), (" @SUM(A1)", "' @SUM(A1)"), ("-2", "'-2"), ('Zoë, "Z"\n', 'Zoë, "Z"\n')],
)
def test_a_name_stays_text_in_a_spreadsheet(store, book, name, cell):
    keep(store, FIRST_WINS, (Player(name), OWL))
    file = io.StringIO(as_csv(game_rows(book.games()), ","), newline="")
    rows = csv.DictReader(io.StringIO(file.getvalue(), newline=""))
    assert [(row["player"], row["computer"], row["score"], row["won"]) for row in rows] == [
        (cell, "", "12", "1"),
        ("Owl", "fair", "0", "0"),
    ]


def test_a_kept_die_counts_once_for_fairness(store, book):
    match = Match.start("yatzy", ["Ann"])
    for text in ("roll 3 3 1 2 6", "roll 3 4 5 keep 3 3", "roll 6 6 keep 3 3 3"):
        match = match.play(replace(parse_move(text), source="dice"))
    store.begin(match)
    assert book.fairness().counts == (1, 1, 3, 1, 1, 3)


def test_the_lowest_score_wins_shut_the_box_and_is_its_best(store, book):
    random, scores = Random(1), []
    for _ in range(4):
        match = Match.start("shut-the-box", ["Ann", "Ben"])
        while not match.state.over:
            match = match.play(computer.play(match.state, "easy", random))
        saved = store.begin(match)
        mine = match.state.scores[0]
        assert (0 in dict(book.new_bests(saved))) == (bool(scores) and mine < min(scores)[0])
        scores.append(match.state.scores)
    ann = next(row for row in book.standings() if row.name == "Ann")
    assert ann.wins == sum(mine <= theirs for mine, theirs in scores)
    assert ann.bests[0].text.split()[0] == str(min(scores)[0])
    assert min(scores)[0] < max(scores)[0]


def test_a_new_best_is_told_in_a_solo_game_but_not_for_a_first_game_or_an_equal_one(store, book):
    told = []
    for moves in (f"6, {WHOLE_BUG}", f"6, {WHOLE_BUG}", WHOLE_BUG):
        keep(store, moves, (ANN,), "bug")
        told.append(book.new_bests(store.current))
    assert told == [[], [], [(0, "Ann has a new best: won in 13 rolls!")]]


def test_a_restored_player_is_joined_to_whoever_has_taken_their_name(store, book):
    keep(store, FIRST_WINS)
    ann = store.players()[0]
    Editor(store).remove_player(ann)
    keep(store, FIRST_WINS)
    assert figures(book)["Ann"][0] == 1
    Editor(store).restore_player(ann)
    assert figures(book)["Ann"][0] == 2

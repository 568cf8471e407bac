"""Teaching quilt dice, and reading them afterwards."""

from functools import cache

import numpy as np
import pytest

from rules.face import Face
from tests.vision.drawing import (
    INKS,
    NEIGHBOURS,
    RAINBOW,
    SEVENS,
    THIRDS,
    WOOD,
    QuiltDice,
    Style,
    in_turn,
    lay,
    lay_pips,
    photo,
    room,
)
from vision.look import BLOCKS, CLASSES, NO_DIE, Look
from vision.pose import Pose
from vision.reader import Reader
from vision.taught.quilt import sticker_set
from vision.teaching import PlacingError, QuiltLesson, teach
from vision.teaching.looking import find_dice, find_missing

pytestmark = pytest.mark.slow

PRIMARIES = in_turn("red", "yellow", "blue")
SETS = {
    "rainbow": QuiltDice(RAINBOW),
    "inverted": QuiltDice(PRIMARIES, Style(0.88, inverted=(1, 3, 5, 6)), (NEIGHBOURS,) * 3),
    "seams": QuiltDice(RAINBOW, Style(seams=True), (SEVENS, NEIGHBOURS, THIRDS)),
    "outline": QuiltDice(in_turn("red", "green", "blue"), Style(hollow=True)),
    "margins": QuiltDice(RAINBOW, Style(0.6)),
    "unframed": QuiltDice(PRIMARIES, Style(0.62, frame=False)),
    "wood": QuiltDice(in_turn("red", "green", "blue", "purple"), Style(body=WOOD)),
    "seven": QuiltDice(in_turn(*INKS, step=2)),
    "one-each": QuiltDice((("red",) * 6, ("blue",) * 6, ("red",) * 6)),
}
#: The first two dice are alike but for the colours of the circle and of patterns 3 and 4.
TWINS = QuiltDice(
    (
        ("red", "green", "red", "red", "green", "blue"),
        ("green", "green", "blue", "blue", "green", "blue"),
        ("blue", "red", "green", "green", "red", "red"),
    )
)


@cache
def taught(name):
    return teach(SETS[name].placings(), name=name)


def throw(dice, seed, view="below", **look):
    """A picture of all three dice, and their top faces from left to right."""
    rng, picture, faces = np.random.default_rng(seed), room((190, 150, 120)), []
    for place, die in enumerate(rng.permutation(3).tolist()):
        top = (seed + 2 * die) % 6 + 1
        x, y = 90 + 150 * place + rng.integers(-25, 25), rng.integers(60, 300)
        dice.lay(picture, die, top, x, y, rng.integers(360), view)
        faces.append(Face(top, dice.colours[die][top - 1]))
    return photo(picture, seed, **look), faces


def faces(reader, picture):
    return [die.face for die in reader.read(picture).dice]


@pytest.mark.parametrize("name", SETS)
def test_every_face_of_a_taught_set_is_read(name):
    dice, quilt = SETS[name], taught(name)
    assert [tuple(die.values()) for die in quilt.dice] == list(dice.colours)
    assert quilt.twins == ()
    reader = Reader("below", quilt=quilt)
    for seed in range(6):
        picture, tops = throw(dice, seed)
        assert faces(reader, picture) == tops


@pytest.mark.parametrize(
    "light", [(0.22, 0.33, 0.42), (1.05, 0.9, 0.7), (0.65, 0.9, 1.05)], ids=["dim", "cold", "warm"]
)
def test_colours_hold_when_the_light_changes(light):
    reader = Reader("below", quilt=taught("rainbow"))
    for seed in range(6):
        picture, tops = throw(SETS["rainbow"], seed, light=light)
        assert faces(reader, picture) == tops


def test_colours_get_their_names_under_a_warm_lamp():
    dim = [photo(picture, light=(0.3, 0.4, 0.47)) for picture in SETS["rainbow"].placings()]
    assert teach(dim).dice == taught("rainbow").dice


def test_from_above():
    dice = SETS["rainbow"]
    quilt = teach(dice.placings("above"), "above")
    picture, tops = throw(dice, 3, "above")
    assert faces(Reader("above", quilt), picture) == tops
    # Taught from above, nothing is known of what lies opposite.
    assert faces(Reader("below", quilt), picture) == [None] * 3


def test_a_set_of_one_colour_has_none():
    dice = QuiltDice((("blue",) * 6,) * 3)
    quilt = teach(dice.placings())
    picture, tops = throw(dice, 1)
    assert quilt.colours == ()
    assert faces(Reader("below", quilt=quilt), picture) == [Face(top.value) for top in tops]


def test_a_small_bare_circle_is_no_pip():
    dice = QuiltDice(PRIMARIES, Style(0.55, frame=False), (NEIGHBOURS,) * 3)
    reader = Reader("below", quilt=teach(dice.placings()))
    assert [die.value for die in reader.read(dice.placing(2)).dice] == [2, 2, 2]
    alone = photo(dice.lay(room(), 0, 2, 200, 200))
    assert faces(reader, alone) == [Face(2, "yellow")]


def test_pip_dice_are_still_read_beside_a_taught_set():
    picture = lay_pips(lay_pips(room(), 6, 100, 100), 3, 230, 250)
    SETS["rainbow"].lay(picture, 0, 4, 380, 120)
    assert faces(Reader("below", quilt=taught("rainbow")), photo(picture)) == [
        Face(6),
        Face(3),
        Face(4, "green"),
    ]


@pytest.mark.parametrize("name", ["rainbow", "inverted", "margins", "wood"])
def test_untaught_dice_are_not_taken_for_the_stickers(name):
    for seed in range(2):
        reading = Reader("below").read(throw(SETS[name], seed)[0])
        assert reading.status == "unsure"
        assert "taught" in reading.reason


def test_haze_does_not_make_red_pink_or_black_grey():
    dice = QuiltDice(in_turn("red", "black", "green"))
    hazy = [(picture * 0.6 + 95).astype(np.uint8) for picture in dice.placings()]
    assert teach(hazy).colours == ("black", "green", "red")


def test_a_glare_on_one_placing_makes_no_new_colour():
    dice = SETS["rainbow"]
    placings = dice.placings()
    glare = np.linspace(0.6, 0, placings[2].shape[1])[None, :, None]
    placings[2] = (placings[2] * (1 - glare) + 250 * glare).astype(np.uint8)
    quilt = teach(placings)
    assert quilt.dice == taught("rainbow").dice
    assert faces(Reader("below", quilt=quilt), dice.placing(3)) == [
        Face(3, die[2]) for die in dice.colours
    ]


def test_one_die_with_six_colours_keeps_them_all():
    quilt = teach([SETS["rainbow"].placing(top, order=(0,)) for top in range(1, 7)])
    assert [tuple(die.values()) for die in quilt.dice] == [RAINBOW[0]]


def test_a_colour_that_only_one_face_has_is_kept():
    dice = QuiltDice((("black", *PRIMARIES[0][1:]), *PRIMARIES[1:]))
    assert [tuple(die.values()) for die in teach(dice.placings()).dice] == list(dice.colours)


def test_a_die_that_the_reader_misses_is_found_where_it_lay_before(monkeypatch):
    dice = SETS["rainbow"]
    lesson = lesson_up_to(dice, 3)
    with monkeypatch.context() as patch:
        patch.setattr("vision.teaching.quilt.find_dice", lambda *given: find_dice(*given)[:2])
        lesson.offer(dice.placing(3))
    assert finish(lesson, dice) == []
    assert lesson.finish("x").dice == taught("rainbow").dice


def test_a_die_that_looks_cocked_is_asked_for_again_but_only_once(monkeypatch):
    def cocked(*given):
        dice = find_dice(*given)
        return [die._replace(look=die.look._replace(cocked=1)) for die in dice]

    monkeypatch.setattr("vision.teaching.quilt.find_dice", cocked)
    lesson, placing = QuiltLesson(), SETS["rainbow"].placing(1)
    with pytest.raises(PlacingError, match="not lying flat"):
        lesson.offer(placing)
    lesson.offer(placing)
    assert lesson.wanted == 2


def test_yellow_on_wood_is_told_from_its_black_seams():
    dice = QuiltDice(in_turn("yellow", "red", "black"), Style(body=WOOD, seams=True))
    assert [tuple(die.values()) for die in teach(dice.placings()).dice] == list(dice.colours)


def test_a_colour_that_was_not_taught_is_asked_about():
    picture = photo(QuiltDice((("green",) * 6,)).lay(room(), 0, 3, 200, 200))
    assert faces(Reader("below", quilt=taught("one-each")), picture) == [None]


def test_twins_are_reported_and_settled_or_asked_about():
    quilt = teach(TWINS.placings())
    reader = Reader("below", quilt=quilt)
    assert quilt.twins == ((0, 1),)

    def in_the_middle():
        return lay(room(), TWINS.face(1, 6), 240, 180, 56)

    (alone,) = reader.read(photo(in_the_middle())).dice
    assert (alone.doubt, set(alone.choices)) == ("twin", {Face(1, "red"), Face(1, "green")})
    in_company = TWINS.lay(in_the_middle(), 0, 3, 380, 100)
    assert faces(reader, photo(in_company)) == [Face(1, "green"), Face(3, "red")]
    showing_sides = TWINS.lay(room(), 1, 1, 75, 55)
    assert faces(reader, photo(showing_sides)) == [Face(1, "green")]


def test_the_stickers_have_no_twins():
    assert sticker_set().twins == ()
    assert sticker_set().colours == ("blue", "red", "yellow")


def lesson_up_to(dice, pattern):
    lesson = QuiltLesson()
    for top in range(1, pattern):
        lesson.offer(dice.placing(top))
    return lesson


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        (lambda dice: dice.placing(2), "seen already"),
        (lambda dice: dice.placing([3, 1, 3]), "seen already"),
        (lambda dice: dice.placing([3, 3, 4]), "Rail Fence up"),
        (lambda dice: dice.placing(3, order=(0, 1)), "3 dice, and now I can see 2"),
        (lambda dice: photo(room()), "can't see any dice"),
        (lambda dice: photo(lay_pips(room(), 3, 200, 200)), "pips"),
    ],
    ids=["all-repeated", "one-repeated", "upside-down", "missing", "empty", "pip-die"],
)
def test_a_wrong_placing_is_asked_for_again(wrong, complaint):
    dice = SETS["rainbow"]
    lesson = lesson_up_to(dice, 3)
    with pytest.raises(PlacingError, match=complaint):
        lesson.offer(wrong(dice))
    assert lesson.wanted == 3
    finish(lesson, dice)
    assert lesson.finish("x").dice == taught("rainbow").dice


def finish(lesson, dice):
    """Place the dice rightly until the lesson ends; return the placings that were asked again."""
    again = []
    while lesson.wanted and len(again) < 4:
        try:
            lesson.offer(dice.placing(lesson.wanted))
        except PlacingError:
            again.append(lesson.wanted)
    return again


@pytest.mark.parametrize(
    ("name", "order"), [("rainbow", (2, 1, 0)), ("rainbow", (1, 0, 2)), ("one-each", (1, 0, 2))]
)
def test_swapped_dice_are_noticed(name, order):
    lesson = lesson_up_to(SETS[name], 3)
    lesson.offer(SETS[name].placing(3, order))
    assert finish(lesson, SETS[name]) == [3]
    assert lesson.finish("x").dice == taught(name).dice


def test_a_die_missing_from_the_first_placing():
    dice, lesson = SETS["rainbow"], QuiltLesson()
    lesson.offer(dice.placing(1, order=(0, 1)))
    assert finish(lesson, dice) == [1]
    assert lesson.finish("x").dice == taught("rainbow").dice


@pytest.mark.parametrize(
    ("chance", "lay_at", "found"), [(0.35, 380, True), (0.35, 90, False), (0.15, 380, False)]
)
def test_a_faint_die_is_believed_where_another_placing_has_one(monkeypatch, chance, lay_at, found):
    chances = np.zeros(CLASSES, np.float32)
    chances[[NO_DIE, BLOCKS.start + 2]] = 1 - chance, chance
    faint = Look(Pose(395, 180, 56, 0), chances, 0, 0, 0, np.zeros(64, np.float32))
    monkeypatch.setattr("vision.teaching.looking.look_at", lambda *_: faint)
    others, lying = [Pose(240, 180, 56, 0)], [Pose(lay_at, 180, 56, 0)]
    assert (find_missing(photo(room()), "below", others, lying) is not None) == found


def test_a_refusal_names_its_cause_and_points_at_the_die():
    dice = SETS["rainbow"]
    with pytest.raises(PlacingError, match="seen already") as repeated:
        lesson_up_to(dice, 3).offer(dice.placing([3, 1, 3]))
    with pytest.raises(PlacingError, match=r"picture 1: .*3 dice, but that time I saw 2") as short:
        teach([dice.placing(1, order=(0, 1)), *dice.placings()[1:]])
    places = [pose.x for error in (repeated, short) for pose in error.value.suspects]
    assert places == pytest.approx([240, 395], abs=5)


def test_an_early_mistake_that_shows_only_later_is_traced_back():
    dice, lesson = SETS["rainbow"], QuiltLesson()
    lesson.offer(dice.placing([1, 2, 1]))
    assert finish(lesson, dice)[-1] == 1
    assert lesson.finish("x").dice == taught("rainbow").dice


def test_teaching_at_once_names_the_wrong_picture():
    pictures = SETS["rainbow"].placings()
    with pytest.raises(PlacingError, match="6 pictures, not 5"):
        teach(pictures[:5])
    with pytest.raises(PlacingError, match="picture 4"):
        teach([*pictures[:3], pictures[0], *pictures[4:]])
    with pytest.raises(PlacingError, match="Circle-in-a-Square has not been placed"):
        QuiltLesson().finish("x")

"""Tells of each die that lands whether it was thrown, or is a counted die in a new place."""

import math
from collections import Counter, deque
from collections.abc import Callable, Sequence

from vision.reading import Picture, Viewpoint
from vision.tracker.absent import AbsentDie
from vision.tracker.approach import Approach, Read, RecentReads, Start
from vision.tracker.backdrop import Backdrop, is_hidden, room_has_changed
from vision.tracker.geometry import Point, place_of, show_alike, widths_apart
from vision.tracker.stillness import Counted, Spot
from vision.tracker.thumbnail import Thumbnail
from vision.tray import Wanted

#: A die that comes to rest between so many seconds before and after a thrown one was thrown too.
_BEFORE_THROWN, _AFTER_THROWN = 0.6, 0.4
#: A die that leaves sooner than this many seconds after landing had only paused.
_PAUSE = 0.3
#: Seconds for which a die must be missing before its place is looked at to see whether it has gone.
_MISSING = 0.3
#: A face that is still this much alike has only been overlooked.
_OVERLOOKED = 0.75
#: From above a leather cup passes for a hand. Filling and shaking it takes more seconds than this.
_CUP_TIME = 3.0
#: Seconds for which a thrown die that has not counted is remembered, once its trail is lost.
_UNCOUNTED = 1.0
#: No game leaves more dice outside the tray.
_MOST_ABSENT = 24
#: A die in a hand has skin in this share of its surroundings.
_IN_A_HAND = 0.45
#: A die off the glass looks this many times too small, or from above too large. Sizes waver from
#: read to read, so one that is held already needs less.
_LIFTED, _STILL_LIFTED = 1.06, 1.03
#: Dice that seem to be in a hand count after all if they keep perfectly still for so many seconds.
_LONGEST_HOLD = 4.0
#: Seconds for which a held die must lie without the hand, as one read can miss a hand that moves.
_LETTING_GO = 0.24
#: A die that leaves so many seconds after others were picked up did not go with them.
_LEFT_BEHIND = 0.3

_TURNED_OVER, _KEPT_ITS_FACE = ("tumbled", "turned"), ("slid", "carried")


class Origins:
    def __init__(self, view: Viewpoint, backdrop: Backdrop) -> None:
        self._view, self._backdrop = view, backdrop
        #: The number of the last roll.
        self.roll = 0
        self.absent: list[AbsentDie] = []
        self._rolled_at = self._stalled_at = -math.inf
        #: The absent dice that seem to be showing again where they lay. No other spot may be them.
        self._expected: list[AbsentDie] = []
        self._reads = RecentReads(view)
        self._sizes: deque[float] = deque(maxlen=30)
        self._approaches: dict[Spot, dict[AbsentDie | None, Approach]] = {}
        #: The die that each `set-down` spot is taken for; None for one that only the game knows of.
        self._taken_for: dict[Spot, AbsentDie | None] = {}

    @property
    def hidden(self) -> list[AbsentDie]:
        """The absent dice whose places have not been seen empty."""
        return [each for each in self.absent if each.gone_at is None]

    @property
    def has_picked_up(self) -> bool:
        return bool(self._picked_up())

    def count(self, spots: Sequence[Spot], t: float, joins: bool = False) -> None:
        """These dice are the next roll, or with `joins` more of the last."""
        self.confirm(list(self._taken_for))
        if not joins:
            for each in self.absent:
                if each.gone_at is None and each.left_at < self._rolled_at:
                    each.gone_at = t  # nothing stays hidden from one roll to the next
            # If more were picked up than thrown, some are outside, and nobody can tell which.
            some_outside = len(self._picked_up()) > len(spots)
            remembered = [each for each in self.absent if some_outside or each.gone_at is None]
            self.absent = [each for each in remembered if each.counted][-_MOST_ABSENT:]
            self.roll, self._rolled_at = self.roll + 1, t
        self.join_last_roll(spots)

    def join_last_roll(self, spots: Sequence[Spot]) -> None:
        for spot in spots:
            spot.count_as(Counted(self.roll, spot.die))

    def learn_sizes(self, spots: Sequence[Spot]) -> None:
        """These dice surely lie on the glass."""
        self._sizes.extend(spot.size for spot in spots)

    def confirm(self, spots: Sequence[Spot]) -> None:
        """These `set-down` dice are what they were taken for."""
        for spot in spots:
            self._identify(spot, self._taken_for.pop(spot))

    def stalled(self, t: float) -> None:
        """Frames are missing, in which anything may have happened."""
        self._stalled_at = t

    def leave(self, spot: Spot) -> None:
        if spot in self._taken_for and not spot.die.doubt:
            rested = spot.seen_at - spot.since >= _PAUSE
            if rested or self._approach(spot, self._taken_for[spot]) == "carried":
                self.confirm([spot])
        if spot.counted or (spot.state == "thrown" and not spot.die.doubt):
            self.absent.append(AbsentDie(spot))
        self._taken_for.pop(spot, None)
        self._approaches.pop(spot, None)

    def look_for_absent(
        self, spots: Sequence[Spot], frame: Picture, now: Thumbnail, t: float
    ) -> None:
        """Note the places that have been seen empty. Only a frame can show that."""
        self.absent = [
            each
            for each in self.absent
            if each.counted or each.gone_at is None or not each.is_lost(t - _UNCOUNTED)
        ]
        for each in self.absent:
            if each.gone_at is None and t - each.left_at > _MISSING:
                place = place_of(each.die) + now.offset
                may_be_there = (
                    _is_outside(place, each.die.size, frame)
                    or any(each.lay_at(spot.on_tray) for spot in spots if not spot.counted)
                    or each.patch.likeness(frame, place) > _OVERLOOKED
                    or (self._view == "above" and is_hidden(each.die, now, self._backdrop.past))
                )
                each.note_place(not may_be_there, t)

    def sort(self, spots: Sequence[Spot], now: Thumbnail, t: float, wanted: Wanted) -> None:
        """Give each spot its state, after a read. Sure explanations are tried first."""
        glimpsed = {spot: spot.on_tray for spot in spots if spot.since == t}
        self._reads.add(Read(t, now, glimpsed, [spot.on_tray for spot in spots if spot.since < t]))
        unknown = [spot for spot in spots if not spot.counted and spot.arrived_at == spot.since]
        for each in self.absent:
            each.extend_trail(unknown, t)
        landed = [spot for spot in unknown if spot.landed]
        self._taken_for.clear()
        self._expected = [each for each in self.absent if any(map(each.may_turn_out_as, unknown))]

        for spot, each in self._pair(landed, lambda spot, each: each.stayed_as(spot)):
            self._identify(spot, each)
        for spot in list(landed):
            spot.let_go_at = math.inf if self._is_held(spot, t) else min(spot.let_go_at, t)
            spot.state = "held" if t - spot.let_go_at < _LETTING_GO else "thrown"
            if spot.state == "held":
                landed.remove(spot)
        for spot, each in self._pair(landed, self._was_pushed):
            self._identify(spot, each)

        self._take_for_set_down(landed, spots, wanted)
        # No die that is yet to land can make a throw of what lay there so long before it.
        landing = min((spot.since for spot in spots if spot.state == "arriving"), default=t)
        self.confirm([spot for spot in self._taken_for if spot.since < landing - _BEFORE_THROWN])

    def _pair(
        self, spots: list[Spot], fits: Callable[[Spot, AbsentDie], bool]
    ) -> list[tuple[Spot, AbsentDie]]:
        """Take from `spots` those that fit an absent die of their own, the likeliest first."""

        def cost(pair: tuple[Spot, AbsentDie]) -> tuple[bool, bool, float]:
            spot, each = pair
            unlike = not show_alike(spot.die, each.die)
            return unlike, not each.leads_to(spot), widths_apart(each.die, spot.on_tray)

        options = [
            (spot, each) for spot in spots for each in self.absent if each not in self._expected
        ]
        options = [(spot, each) for spot, each in options if each.left_at < spot.since]
        pairs: dict[Spot, AbsentDie] = {}
        for spot, each in sorted((pair for pair in options if fits(*pair)), key=cost):
            if spot not in pairs and each not in pairs.values():
                pairs[spot] = each
                spots.remove(spot)
        return list(pairs.items())

    def _identify(self, spot: Spot, absent: AbsentDie | None) -> None:
        if absent is None:
            spot.count_as(Counted(self.roll, spot.die))
            return
        self.absent.remove(absent)
        if absent.counted:
            spot.count_as(absent.counted)
        else:
            spot.state, spot.arrived_at = "thrown", absent.arrived_at

    def _was_pushed(self, spot: Spot, absent: AbsentDie) -> bool:
        if absent.left_at < self._stalled_at:
            return False
        if absent.hopped_to(spot) and show_alike(absent.die, spot.die):
            return True
        if not absent.was_pushed_to(spot, self._reads):
            return False
        # The glimpses of a die that is struck by the throw are mixed up with those of the thrown.
        left_behind = not absent.was_in_the_air and any(
            each.left_at < absent.left_at - _LEFT_BEHIND for each in self._picked_up()
        )
        struck = left_behind and absent.came_back_soon(spot, seen=True)
        return struck or self._approach(spot, absent) not in _TURNED_OVER

    def _take_for_set_down(self, landed: list[Spot], spots: Sequence[Spot], wanted: Wanted) -> None:
        """These explanations are only likely, and yield to a thrown die that lands as well."""
        thrown = [spot for spot in spots if spot.state == "thrown"]
        first = self._first_landing(thrown)

        def is_awaited(spot: Spot) -> bool:
            return wanted.kind == "hand" and first < spot.since - _AFTER_THROWN

        while True:
            likely = self._likely_set_down(landed, spots, wanted, is_awaited)
            others = [spot for spot in thrown if spot not in likely]
            along = [
                spot
                for spot, absent in likely.items()
                if (is_awaited(spot) and self._was_covered_since_the_throw(spot, others))
                or any(self._threw_along(spot, absent, other, wanted) for other in others)
            ]
            if not along:
                break
            # The absent dice that these were taken for are free again, for any that came later.
            landed = [spot for spot in landed if spot not in along]
        for spot, absent in likely.items():
            spot.state, self._taken_for[spot] = "set-down", absent

    def _first_landing(self, thrown: Sequence[Spot]) -> float:
        """When the first of these came to rest, or of the thrown dice that are hidden now."""
        hidden = [each.arrived_at for each in self.hidden if not each.counted]
        return min([*hidden, *(spot.arrived_at for spot in thrown)], default=math.inf)

    def _was_covered_since_the_throw(self, spot: Spot, thrown: Sequence[Spot]) -> bool:
        """A hand that has hidden a place ever since then has had no time to fetch a die."""
        first = self._first_landing(thrown)
        return first < spot.since and self._reads.was_covered_since(
            spot, first, self._backdrop.past
        )

    def _likely_set_down(
        self,
        landed: Sequence[Spot],
        spots: Sequence[Spot],
        wanted: Wanted,
        is_awaited: Callable[[Spot], bool],
    ) -> dict[Spot, AbsentDie | None]:
        """The die that each landed spot may be: an absent one, or one of the game's hand."""

        def fits(spot: Spot, absent: AbsentDie) -> bool:
            return self._was_set_down(spot, absent, is_awaited(spot))

        unpaired = list(landed)
        likely: dict[Spot, AbsentDie | None] = dict(self._pair(unpaired, fits))
        on_the_glass = [spot.die.face for spot in spots if spot.counted or spot in likely]
        lacking = Counter(wanted.hand) - Counter(face for face in on_the_glass if face)
        for spot in unpaired:
            if (face := spot.die.face) and lacking[face] and self._restores(spot, is_awaited(spot)):
                lacking[face] -= 1
                likely[spot] = None
        return likely

    def _was_set_down(self, spot: Spot, absent: AbsentDie, awaited: bool) -> bool:
        if not absent.counted:
            return False
        if absent.hopped_to(spot) and absent.left_at >= self._stalled_at:
            return True
        if absent.came_back_soon(spot, seen=False) or absent.leads_to(spot):
            return self._approach(spot, absent) not in _TURNED_OVER
        if absent.came_back_soon(spot, seen=True):
            return self._approach(spot, absent) in _KEPT_ITS_FACE
        if not show_alike(spot.die, absent.die):
            return False
        if absent.left_at < self._rolled_at:
            # It stayed outside during a throw. Dice that have been picked up since come first.
            if any(each.left_at < spot.since for each in self._picked_up()):
                return False
        elif self._view == "above" and not awaited and absent.had_gone_by(spot.since - _CUP_TIME):
            return False
        approach = self._approach(spot, absent)
        if awaited:
            return approach != "tumbled"
        return approach == "carried" and not self._rolled_under_a_hand(spot, absent)

    def _rolled_under_a_hand(self, spot: Spot, absent: AbsentDie) -> bool:
        """From above, a hand that uncovers a die need not have brought it."""
        start = Start(absent.die, max(absent.left_at, self._rolled_at))
        lately = (each.die for each in self.absent if not each.had_gone_by(self._rolled_at))
        known = [*self._reads.last.lying, *lately]
        return self._view == "above" and self._reads.tumbled_out_of_sight(
            spot, start, known, self._backdrop.past
        )

    def _picked_up(self) -> list[AbsentDie]:
        """The counted dice that have been taken from the glass since the last roll."""
        gone = [each for each in self.absent if each.counted and each.gone_at is not None]
        return [each for each in gone if each.left_at >= self._rolled_at]

    def _restores(self, spot: Spot, awaited: bool) -> bool:
        """Whether a face of the game's hand, which no absent die has, was put there by hand."""
        if any(each.counted and show_alike(spot.die, each.die) for each in self.absent):
            return False
        approach = self._approach(spot)
        return approach != "tumbled" if awaited else approach in ("carried", "turned")

    def _threw_along(
        self, spot: Spot, absent: AbsentDie | None, thrown: Spot, wanted: Wanted
    ) -> bool:
        """Whether a die that seems set down belongs to the same throw as this thrown one."""
        if thrown.die.doubt and self._approach(thrown) not in _TURNED_OVER:
            return False  # a doubtful mark from nowhere may be a fingertip
        picked_up_for_it = absent is not None and absent.had_gone_by(thrown.arrived_at)
        if wanted.kind == "new" and picked_up_for_it and thrown.arrived_at < spot.since:
            return True  # it has been hidden since, or is late
        start = Start(absent.die, absent.left_at) if absent else None
        showed_at = min(self._reads.showings(spot, start, self._backdrop.past))
        return -_BEFORE_THROWN <= showed_at - thrown.arrived_at <= _AFTER_THROWN

    def _approach(self, spot: Spot, absent: AbsentDie | None = None) -> Approach:
        """Worked out only when it matters, and once, as the reads that tell it are soon dropped."""
        known = {} if spot.die.doubt else self._approaches.setdefault(spot, {})
        if absent not in known:
            start = Start(absent.die, absent.left_at) if absent else None
            hidden = [each.die for each in self.hidden if each is not absent]
            known[absent] = self._reads.approach(spot, start, hidden, self._backdrop.past)
        return known[absent]

    def _is_held(self, spot: Spot, t: float) -> bool:
        """A die in a hand is off the glass, so it looks the wrong size, and the hand shows.

        From above, a die that a hand half hides can be misread, so it is left alone too.
        """
        if t - spot.since > _LONGEST_HOLD:
            return False
        die = spot.on_tray
        half_hidden = self._view == "above" and (
            bool(die.doubt) or any(each.lay_at(die) for each in self.absent)
        )
        if self._sizes and not half_hidden:
            # Dice may be of mixed sizes, so it must be beyond nearly all that have counted.
            sizes = sorted(self._sizes)
            small, large = sizes[len(sizes) // 5], sizes[-1 - len(sizes) // 5]
            lifted = spot.size / large if self._view == "above" else small / spot.size
            if lifted < (_STILL_LIFTED if spot.state == "held" else _LIFTED):
                return False
        read, past = self._reads.last, self._backdrop.past
        if read.round(die, past).skin <= _IN_A_HAND:
            return False
        if spot.state == "held" or not room_has_changed(read.thumbnail, past):
            return True
        # A lamp has been switched, so only what was seen since can tell a hand from the room.
        since = tuple(each for each in past if not room_has_changed(read.thumbnail, (each,)))
        return bool(since) and read.round(die, since).skin > _IN_A_HAND


def _is_outside(place: Point, size: float, frame: Picture) -> bool:
    """Whether the camera has moved so that a die here is cut off."""
    rows, columns = frame.shape[:2]
    return min(place.real, columns - place.real, place.imag, rows - place.imag) < size / 4

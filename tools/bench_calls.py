"""How long the caller speaks: every call of a game for two, as espeak-ng says it.

python -m tools.bench_calls [LANGUAGE...]
"""

import io
import sys
import wave
from collections.abc import Iterator
from functools import cache
from random import Random
from statistics import median
from unittest import mock

from display.events import Button
from pi.app.assembly import Plan, open_table
from pi.app.loop import Loop
from pi.language import LANGUAGES
from pi.table.voice.voices import Espeak, speakable
from rules import GAMES
from rules.advice import computer

COLOURS: dict[Button, str] = {"roll": "green", "stay": "yellow", "hold": "red"}
#: Seconds between two passes of the loop: longer than any beat.
_PASS = 5.0


def calls_of(game: str, code: str, moves: int) -> Iterator[tuple[str, str]]:
    """Each call, after whether it is `ordinary` or `special`: about a round's end or a win."""
    names, random = ("Ann", "Ben"), Random(1)
    plan = Plan(
        camera="mock", game=GAMES[game], players=names, language=code, unseen=True, at_home=False
    )
    with (
        open_table(plan) as table,
        mock.patch.object(table.stage.window, "show"),
        mock.patch.object(table.stage.caller, "say") as say,
    ):
        table.preferences.assume(caller=True)
        loop, session = Loop(table), table.games.session
        assert session
        loop.step(0.0)
        for _ in range(moves):
            session.play(computer.play(session.state, "fair", random))
            say.reset_mock()
            for _ in range(2):
                loop.step(table.stage.now + _PASS)
            last = session.state.last
            kind = "special" if last and last.kind in ("round", "win") else "ordinary"
            yield from ((kind, speakable(call.args[0])) for call in say.mock_calls if call.args[0])
            if session.state.over:
                return


@cache
def seconds(text: str, code: str) -> float:
    with wave.open(io.BytesIO(Espeak("espeak-ng", code).speak(text))) as sound:
        return float(sound.getnframes() / sound.getframerate())


def main() -> None:
    for code in sys.argv[1:] or LANGUAGES:
        calls = [call for game in GAMES for call in calls_of(game, code, moves=60)]
        for kind in ("ordinary", "special"):
            timed = [(seconds(text, code), text) for its, text in calls if its == kind]
            lengths = [length for length, _ in timed]
            print(
                f"{code}, {len(timed)} {kind} calls: median {median(lengths):.1f} s,",
                f"{sum(length < 3 for length in lengths) / len(lengths):.1%} under 3 s,",
                "longest {:.1f} s: {}".format(*max(timed)),
            )


if __name__ == "__main__":
    main()

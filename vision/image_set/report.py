"""One HTML page, with its pictures inside it, of the scores and of everything that failed."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from html import escape

from vision.image_set.annotate import annotate
from vision.image_set.scoring import Failure, in_words
from vision.pictures import encode_jpeg

#: Later failures are listed without their picture, so that a browser can still open the page.
MOST_PICTURES = 300

#: The gravest first, which is their order on the page.
MEANINGS = {
    "wrong": "silently wrong",
    "phantom": "counted, but nothing was thrown",
    "doubled": "counted twice",
    "missed": "never counted",
    "cocked-guessed": "cocked, but not asked about",
    "miscounted": "miscounted",
    "asked": "asked",
    "misplaced": "right faces, in the wrong places",
}

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }
body { max-width: 90rem; margin: 2rem auto; padding: 0 1rem }
h2, figcaption { overflow-wrap: anywhere }
.scores { overflow-x: auto; margin: 1.5rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .8rem; text-align: right; border-bottom: 1px solid #8885 }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
.cards { display: grid; gap: 1rem; align-items: start;
  grid-template-columns: repeat(auto-fill, minmax(min(30rem, 100%), 1fr)) }
figure { margin: 0; border: 1px solid #8885; border-radius: .5rem; overflow: hidden }
figcaption { padding: .5rem .8rem }
img { display: block; width: 100% }
b { padding: .1rem .5rem; border-radius: .3rem; background: #b3261e; color: white }
b.asked, b.misplaced { background: #ffc44d; color: black }
"""


class Report:
    """Gathers failures as they happen, keeping only a small drawing of each."""

    def __init__(self) -> None:
        self._cards: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._pictures = 0

    def add(self, set_name: str, failure: Failure) -> None:
        title = failure.path.name + ("" if failure.t is None else f" at {failure.t:.2f} s")
        image = ""
        if self._pictures < MOST_PICTURES:
            self._pictures += 1
            labelled = list(zip(failure.expected, failure.places, strict=False))
            jpeg = encode_jpeg(annotate(failure.picture, failure.dice, labelled), quality=80)
            source = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
            image = f'<img alt="{escape(title)}" src="{source}">'
        lines = [
            f'<b class="{failure.verdict}">{MEANINGS[failure.verdict]}</b> {escape(title)}',
            f"Label: {escape(failure.label_in_words)}",
            f"Found: {escape(in_words(failure.dice))}"
            + (f" ({escape(failure.reason)})" if failure.reason else ""),
        ]
        card = f"<figure><figcaption>{'<br>'.join(lines)}</figcaption>{image}</figure>"
        self._cards[set_name].append((list(MEANINGS).index(failure.verdict), card))

    def page(self, tables: Sequence[Sequence[Sequence[str]]], problems: Sequence[str] = ()) -> str:
        """The page. Each table's first row is its heading."""
        parts = [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>dice-table check</title><style>{_STYLE}</style></head><body>",
            "<h1>dice-table check</h1>",
            *map(_table, tables),
        ]
        if problems:
            items = "".join(f"<li>{escape(problem)}</li>" for problem in problems)
            parts.append(f"<h2>Problems</h2><ul>{items}</ul>")
        if self._cards:
            parts.append(
                "<p>A square is a die that was found, with its <em>top</em> face or its doubt "
                "written above it. A ring is a die in the label.</p>"
            )
        elif not problems:
            parts.append("<p>Nothing failed.</p>")
        for name, cards in self._cards.items():
            gravest_first = (card for _, card in sorted(cards, key=lambda entry: entry[0]))
            parts += [f'<h2>{escape(name)}</h2><div class="cards">', *gravest_first, "</div>"]
        return "\n".join([*parts, "</body></html>\n"])


def _table(rows: Sequence[Sequence[str]]) -> str:
    def line(row: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    return f'<div class="scores"><table>{line(rows[0], "th")}{body}</table></div>'

"""CSV that opens in columns in the family's spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

#: A `Decimal` is written with the places that it has.
Row = Sequence[str | int | Decimal]

SEPARATORS = {"comma": ",", "semicolon": ";"}
#: Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
FILE_ENCODING = "utf-8-sig"


def separator_for(language: str) -> str:
    """Where decimals follow a comma, spreadsheets part their columns at semicolons."""
    return "," if language == "en" else ";"


def as_csv(rows: Iterable[Row], separator: str) -> str:
    text = io.StringIO(newline="")
    table = csv.writer(text, delimiter=separator)
    table.writerows([_cell(value, separator) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: str | int | Decimal, separator: str) -> str:
    if not isinstance(value, str):
        return str(value).replace(".", "." if separator == "," else ",")
    # A spreadsheet would run a name such as `=1+1` as a formula; an apostrophe stops it.
    runs = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r", "\n"))
    return f"'{value}" if runs else value

"""Gathers the table's messages into each language's .po file, and compiles those for gettext."""

import argparse
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import extract_from_dir

from pi.language import DOMAIN, FOLDER, LANGUAGES

ROOT = Path(__file__).parent.parent
PACKAGES = ("rules", "vision", "hardware", "display", "pi")
#: Which arguments of each function in `rules.messages` hold English.
KEYWORDS = {"msg": (1,), "msg_in": ((1, "c"), 2), "plural": (1, 2)}
TRANSLATED = tuple(code for code in LANGUAGES if code != "en")


def extract() -> Catalog:
    """Every message in the source, with its files and its notes for translators."""
    found = Catalog()
    for package in PACKAGES:
        for file, _, english, notes, context in extract_from_dir(
            ROOT / package,
            keywords=KEYWORDS,
            comment_tags=("Translators:",),
            strip_comment_tags=True,
        ):
            # Without line numbers, a catalogue changes only when the words do.
            place = (f"{package}/{Path(file).as_posix()}", None)
            found.add(english, locations=[place], auto_comments=notes, context=context)  # type: ignore[list-item]
    return found


def po_file(code: str) -> Path:
    return FOLDER / f"{code}.po"


def mo_file(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES" / f"{DOMAIN}.mo"


def read(code: str) -> Catalog:
    if not po_file(code).exists():
        return Catalog(
            locale=code,
            project=DOMAIN,
            version="1",
            header_comment=f"# dice-table: {LANGUAGES[code]}. See docs/developing.md.",
            msgid_bugs_address="none",
            last_translator="none",
            language_team="none",
            revision_date=datetime.now(UTC),
            fuzzy=False,
        )
    with po_file(code).open("rb") as file:
        return pofile.read_po(file, locale=code, abort_invalid=True)


def forms(message: Message) -> tuple[str, ...]:
    """A message's translation, or each of its plural forms."""
    words = message.string or ""
    return (words,) if isinstance(words, str) else tuple(words)


def untranslated(catalogue: Catalog) -> list[Message]:
    return [one for one in catalogue if one.id and (one.fuzzy or not all(forms(one)))]


def write(code: str, catalogue: Catalog) -> None:
    po, mo = BytesIO(), BytesIO()
    pofile.write_po(po, catalogue, width=100, ignore_obsolete=True)
    mofile.write_mo(mo, catalogue)
    mo_file(code).parent.mkdir(parents=True, exist_ok=True)
    po_file(code).write_bytes(po.getvalue())
    mo_file(code).write_bytes(mo.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="LANGUAGE", help="by default, all of them")
    codes = parser.parse_args().codes or TRANSLATED
    if unknown := set(codes) - set(TRANSLATED):
        parser.error(f"add {', '.join(sorted(unknown))} to LANGUAGES in pi/language.py first")
    english = extract()
    for code in codes:
        catalogue = read(code)
        catalogue.update(english, no_fuzzy_matching=True, update_creation_date=False)
        write(code, catalogue)
        print(f"{po_file(code)}: {len(untranslated(catalogue))} of {len(catalogue)} to translate")


if __name__ == "__main__":
    main()

"""The manual's links lead somewhere, and its commands are ones that the product takes."""

import argparse
import importlib
import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest

from pi import cli
from vision.image_set import load_set

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text("utf-8")


def prose(page):
    return FENCED.sub("", text_of(page))


def block_lines(page):
    """The lines of code blocks, fenced or indented, without a prompt."""
    blocks = [body.replace("\\\n", " ") for _, body in FENCED.findall(text_of(page))]
    blocks += re.findall(r"^ {4}.*", prose(page), re.MULTILINE)
    return [line.strip().removeprefix("$ ") for block in blocks for line in block.splitlines()]


def spans(page):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]


def links(page):
    outside_code = re.sub(r"`[^`]*`", "", prose(page))
    found = re.findall(r'\]\(([^)\s]+)|(?:src|href)="([^"]+)"', outside_code)
    targets = (unquote(markdown or html) for markdown, html in found)
    return [target for target in targets if not re.match(r"[a-z]+:", target)]


def anchors(page):
    headings = re.findall(r"^#+ +(.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def flags_of(parser):
    flags = set()
    for action in parser._actions:
        flags.update(flag for flag in action.option_strings if flag.startswith("--"))
        if isinstance(action, argparse._SubParsersAction):
            flags.update(*map(flags_of, action.choices.values()))
    return flags


def after_program(line):
    """What follows `dice-table` where a line runs it, up to a comment or a pipe."""
    found = re.match(r"(?:sudo (?:-u \S+ )?|\w+=\S+ |.*\| )*(?:\S*bin/)?dice-table( .*|$)", line)
    return found and re.split(r" [#|>&;]", found[1])[0].strip()


@every_page
def test_links_lead_to_files_and_headings(page):
    broken = []
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        headless = anchor and target.suffix == ".md" and target.exists()
        if not target.exists() or (headless and anchor not in anchors(target)):
            broken.append(link)
    assert not broken


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(PAGES[0])}
    assert not [page.name for page in PAGES[1:] if page not in linked]


@every_page
def test_commands_and_flags_exist(page):
    for line in block_lines(page) + spans(page):
        words = (after_program(line) or "").split()
        if not words or words[0] in ("--help", "--version", "help") or words[0].isupper():
            continue
        name = "play" if words[0].startswith("-") else words[0]
        assert name in cli.COMMANDS, line
        assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= flags_of(cli.parser_for(name)), (
            line
        )


@every_page
def test_examples_parse(page):
    for line in block_lines(page):
        rest = after_program(line)
        if (
            rest
            and rest.split()[0] in cli.COMMANDS
            and not re.search(r"[\[…]|--help|\b[A-Z]+\b", rest)
        ):
            name, *words = shlex.split(rest)
            cli.parse(cli.parser_for(name), words)


def test_every_command_and_flag_is_in_the_reference():
    sections = dict(
        re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", text_of(ROOT / "docs/commands.md"), re.M | re.S)
    )
    for name in cli.COMMANDS:
        listed = set(re.findall(r"--[a-z-]+", sections[name]))
        assert flags_of(cli.parser_for(name)) - {"--help", "--json"} <= listed, name


@every_page
def test_make_targets_tools_and_paths_exist(page):
    targets = set(re.findall(r"^([a-z0-9-]+):", text_of(ROOT / "Makefile"), re.MULTILINE))
    missing = []
    for line in block_lines(page) + spans(page):
        if called := re.match(r"(?:sudo )?make((?: [a-z0-9-]+)+)", line):
            missing += set(called[1].split()) - targets
        for module in re.findall(r"-m (tools[\w.]*\w)", line):
            path = ROOT / module.replace(".", "/")
            if not (
                path.with_suffix(".py").exists()
                or (path / "__main__.py").exists()
                or module.endswith("NAME")
            ):
                missing.append(module)
        # The page on adding a game names files that its reader has yet to write.
        folders = "tools|systemd|docs|\\.ci"
        if page.name != "adding-a-game.md":
            folders += "|rules|vision|hardware|display|pi|tests"
        for name in re.findall(rf"(?:^| )((?:{folders})/[\w./-]*)(?=$| |::)", line):
            if not (ROOT / name).exists() and not re.search("[A-Z]{4}", name):
                missing.append(name)
    assert not missing


def test_the_promised_names_exist():
    promises = text_of(ROOT / "docs/developing.md").split("### Python names")[1].split("\n#")[0]
    rows = re.findall(r"^\| `([\w.]+)` \|(.*)\|", promises, re.MULTILINE)
    assert len(rows) > 5
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert hasattr(importlib.import_module(module), name), f"{module}.{name}"


def test_the_python_example_runs():
    blocks = FENCED.findall(text_of(ROOT / "docs/developing.md"))
    (example,) = (body for language, body in blocks if language == "python")
    assert "\nassert " in example
    exec(example, {})


def test_the_example_image_set_loads(tmp_path):
    blocks = [
        body for kind, body in FENCED.findall(text_of(ROOT / "docs/image-sets.md")) if kind != "sh"
    ]
    setup, labels, *clips = blocks
    for name, body in (
        ("set.toml", setup),
        ("labels.jsonl", labels),
        ("clips.jsonl", "".join(clips)),
    ):
        (tmp_path / name).write_text(body)
    image_set = load_set(tmp_path)
    assert (len(image_set.labels), len(image_set.clips), image_set.faults) == (3, 2, ())

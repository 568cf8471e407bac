"""Asking a grown-up whether two records are one person's."""

from pi.scenes.common.guard import guarded
from pi.store import Player
from pi.table.menu import Action
from pi.table.stage import Stage
from rules.messages import msg


def ask_if_the_same(stage: Stage, one: Player, other: Player, join: Action) -> None:
    question = msg("Are {one} and {other} the same person?", one=one.name, other=other.name)
    note = msg("Their games will be counted together. The record book can part them again.")
    guarded(stage, question, join, note)()

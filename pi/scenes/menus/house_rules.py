"""Choosing, keeping and forgetting a game's house rules."""

from functools import partial

from pi.record_book.house_rules import STANDARD, HouseRules
from pi.scenes.common.guard import guarded
from pi.scenes.common.naming import Naming
from pi.scenes.common.rows import RESTORABLE
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules.game import Value
from rules.messages import msg


class HouseRulesMenu(Menu):
    title = msg("House rules")
    note = msg("Set the options as your family likes them, then keep them here under a name.")

    def __init__(self, stage: Stage, rules: HouseRules) -> None:
        super().__init__(stage)
        self._rules = rules

    def entries(self) -> list[Entry]:
        rules, game, name = self._rules, self._rules.game, self._rules.name
        entries = [
            Entry(
                label,
                partial(self._use, options),
                "home" if label in rules.named else game.name,
                detail=game.house_rules(options),
                ticked=options == rules.now,
            )
            for label, options in (*rules.named.items(), (STANDARD, game.settle()))
        ]
        if name in rules.named:
            question = msg("Forget these house rules?")
            forget = guarded(self.stage, question, partial(rules.forget, name), RESTORABLE)
            entries.append(Entry(msg("Forget these rules"), forget, "remove", name))
        else:
            keep = None if name else self._spell
            detail = game.house_rules(rules.now)
            entries.append(Entry(msg("Keep these rules"), keep, "add", detail=detail))
        return [*entries, self.back()]

    def _use(self, options: dict[str, Value]) -> None:
        self._rules.now = dict(options)
        self.stage.pop()

    def _spell(self) -> None:
        self.stage.push(Naming(self.stage, msg("Name your rules"), "", "home", self._keep))

    def _keep(self, name: str) -> str:
        if not name:
            return msg("Give the rules a name.")
        if self._rules.is_taken(name):
            return msg("That name is taken. Choose another.")
        self._rules.keep_as(name)
        return ""

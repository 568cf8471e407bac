"""Switching the table off, or on a desktop closing the program."""

from hardware import power
from hardware.errors import HardwareError
from pi.scenes.common.dialogs import Notice
from pi.scenes.common.guard import guarded
from pi.table.menu import Entry
from pi.table.stage import Stage
from rules.messages import msg


def off_entry(stage: Stage) -> Entry:
    """Only switching off asks for a grown-up: a closed program is soon started again."""
    note = msg("A game that is not finished is kept for next time.")
    if not stage.can_switch_off:
        return Entry(msg("Quit"), lambda: _quit(stage), "power", detail=note)
    off = guarded(stage, msg("Switch off?"), lambda: _switch_off(stage), note)
    return Entry(msg("Switch off"), off, "power", detail=note)


def _quit(stage: Stage) -> None:
    stage.running = False


def _switch_off(stage: Stage) -> None:
    try:
        power.switch_off()
    except HardwareError as fault:
        stage.push(Notice(stage, msg("The table cannot switch off"), fault.problem, fault.fix))
    else:
        # The loop runs on until systemd stops it; a program that ended would be started again.
        words = msg("Wait for the green light on the Pi to stop blinking before you pull the plug.")
        stage.push(Notice(stage, msg("Switching off"), words, art="power", tone="plain"))

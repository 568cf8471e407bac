"""The family's games and players, kept in SQLite. docs/storage.md describes the files."""

from pi.store.database import examine
from pi.store.errors import StoreError
from pi.store.games import Player, Saved
from pi.store.store import Store

__all__ = ["Player", "Saved", "Store", "StoreError", "examine"]

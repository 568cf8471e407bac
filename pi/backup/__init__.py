"""All that a family has on its table, as one ZIP file, and back again."""

FORMAT, MANIFEST = 1, "dice-table-backup.json"

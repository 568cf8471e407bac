"""The tray's camera as the table uses it: its thread, its latest frame, and who throws."""

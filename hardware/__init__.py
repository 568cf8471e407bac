"""Cameras behind one protocol, the buttons and their lamps, and the power switch."""

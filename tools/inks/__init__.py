"""Draws quilt sets and trains the small network that tells their inks. See docs/your-dice.md."""

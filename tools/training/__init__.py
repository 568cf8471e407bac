"""Draws dice, and trains the reader's two networks on those drawings alone."""

"""Draws dice, and trains the reader's three networks on those drawings alone."""

"""A game in play: the bars and panels round its board."""

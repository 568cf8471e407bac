"""The board of a game that has none of its own: everyone's score."""

from display.art import icons
from display.boards.parts import Board, score_cards

BOARD = Board(score_cards, icons.dice)

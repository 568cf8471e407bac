"""Drawings of dice in rooms, with their right answers: for training, and for the gate."""

"""What a player keeps from their games, on the screen and on paper."""

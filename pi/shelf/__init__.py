"""What each player keeps: bugs, quilts and badges.

Nothing of it is stored. It is worked out from the games, so it follows every correction.
"""

"""A printable sheet that turns three blank dice into quilt dice."""

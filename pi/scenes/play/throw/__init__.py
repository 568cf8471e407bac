"""A throw in progress, from what is wanted to the roll that counts. `progress.py` owns it."""

"""The caller: what it says, and the speech engines that say it."""

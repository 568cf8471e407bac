"""The running table: one loop, the camera's thread, and what the scenes work with."""

"""What the scenes of the running table work with."""

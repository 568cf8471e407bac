"""The gate: pictures that the reader is never trained on, scored for any two commits."""

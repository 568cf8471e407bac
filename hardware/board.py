"""Which computer this is."""

from pathlib import Path

MODEL = Path("/proc/device-tree/model")


def model() -> str | None:
    """Such as "Raspberry Pi 5 Model B Rev 1.0"; None on any other computer."""
    try:
        name = MODEL.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return None
    return name if name.startswith("Raspberry Pi") else None


def is_pi() -> bool:
    return model() is not None

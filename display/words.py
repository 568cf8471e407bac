"""What the table calls its buttons and its animals, and how it writes a chance."""

from display.events import Button
from rules.messages import msg, msg_in

_BUTTONS: dict[Button, str] = {
    # Translators: the green button, in capitals. Keep the three buttons' names short.
    "roll": msg_in("button", "ROLL"),
    # Translators: the yellow button, in capitals.
    "stay": msg_in("button", "STAY"),
    # Translators: the red button, in capitals.
    "hold": msg_in("button", "HOLD"),
}

_ANIMALS = {
    "fox": msg_in("animal", "Fox"),
    "frog": msg_in("animal", "Frog"),
    "owl": msg_in("animal", "Owl"),
    "pig": msg_in("animal", "Pig"),
    "cat": msg_in("animal", "Cat"),
    "bear": msg_in("animal", "Bear"),
    "rabbit": msg_in("animal", "Rabbit"),
    "penguin": msg_in("animal", "Penguin"),
    "panda": msg_in("animal", "Panda"),
    "lion": msg_in("animal", "Lion"),
    "mouse": msg_in("animal", "Mouse"),
    "dog": msg_in("animal", "Dog"),
    "monkey": msg_in("animal", "Monkey"),
    "cow": msg_in("animal", "Cow"),
    "elephant": msg_in("animal", "Elephant"),
    "chick": msg_in("animal", "Chick"),
}

# Translators: of a player who went away before the game ended.
LEFT = msg_in("podium", "left")


def button_name(button: Button) -> str:
    return _BUTTONS[button]


def animal_name(animal: str) -> str:
    """`Fox` for `fox`. An animal that this release does not know keeps its stored name."""
    return _ANIMALS.get(animal, animal)


def percent(chance: float) -> str:
    """Only what is certain is called 0% or 100%."""
    whole = round(chance * 100)
    return msg("{percent}%", percent=min(99, max(1, whole)) if 0 < chance < 1 else whole)

"""How often Python looks for cycles among its objects."""

import gc

NEW_OBJECTS = 20_000  # between two looks; Python's own 700 cost a sixth of the time that a decision takes


def collect_rarely() -> None:
    gc.set_threshold(NEW_OBJECTS)

"""How long work tells its caller where it stands. No Django."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # steps done, steps in all (0 where that is not known)


def silent(done: int, total: int) -> None:
    """The progress of work that nobody watches."""


def stage(progress: Progress, start: int, end: int) -> Progress:
    """Report a stage as its part of 100. Counts would tell everybody the size of restricted collections."""
    return lambda done, total: progress(start + (end - start) * done // total if total else start, 100)

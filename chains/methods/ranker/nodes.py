"""Norms as paths in the tree of law, section, subsection and finer parts.

A node is a string, since a model looks up tens of thousands and must load them at once.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from corpus.norms.norm import Norm, Part

STEP = "\t"
MAX_DEPTH = 3  # levels below the section, as in "Abs. 3 Satz 2 Nr. 1"
_DIGITS = re.compile(r"\d{1,6}")


@lru_cache(maxsize=1 << 15)
def path_of(norm: Norm) -> tuple[str, ...]:
    """The nodes from the law down to the norm. None for what names no section of a law."""
    if not (norm.law and norm.section):
        return ()
    path = [norm.law]
    for label, number in norm.path:
        path.append(f"{path[-1]}{STEP}{label} {number}")
    return tuple(path)


@lru_cache(maxsize=1 << 15)
def norm_of(node: str) -> Norm:
    law, *steps = node.split(STEP)
    return Norm.from_path(law, tuple(Part(*step.rpartition(" ")[::2]) for step in steps))


def itself(node: str) -> str:
    """The child that stands for naming a node with nothing finer."""
    return node + STEP


def nodes_of(norms: Iterable[Norm]) -> list[str]:
    """Every node on the way to any of the norms, with `itself` where a norm ends."""
    paths = filter(None, map(path_of, norms))
    return list(dict.fromkeys(node for path in paths for node in (*path, itself(path[-1]))))


def parent(node: str) -> str:
    return node.rpartition(STEP)[0]


def law(node: str) -> str:
    return node.partition(STEP)[0]


def last_step(node: str) -> str:
    return node.rpartition(STEP)[2]


def is_section(node: str) -> bool:
    return node.count(STEP) == 1


@lru_cache(maxsize=1 << 15)
def number(section: str) -> int:
    """100 for § 100g."""
    digits = _DIGITS.search(last_step(section))
    return int(digits[0]) if digits else 0


def section(node: str) -> str:
    return STEP.join(node.split(STEP)[:2])


def divisible(norms: Iterable[Norm]) -> list[str]:
    """The nodes of the norms at which it is chosen whether to name a finer part."""
    return list(dict.fromkeys(node for norm in norms for node in path_of(norm)[1 : 1 + MAX_DEPTH]))

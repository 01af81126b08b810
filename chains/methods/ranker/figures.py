"""What a starter built without `dev` scores there, for the Model page. See docs/benchmarks/ranker.md."""

from typing import Literal, NamedTuple


class GroupFigures(NamedTuple):
    group: Literal["bgh", "other"]
    decisions: int
    edits: float  # §§ to add or remove, per chain
    f1: float  # of §§
    rules_edits: float  # what the thesis's rules need on the same decisions


STARTER_FIGURES = (GroupFigures("bgh", 419, 2.06, 0.69, 3.41), GroupFigures("other", 71, 2.94, 0.65, 4.25))

"""What a starter built without `dev` scores there, for the Model page. See docs/benchmarks/ranker.md."""

from typing import Literal, NamedTuple


class GroupFigures(NamedTuple):
    group: Literal["bgh", "other"]
    decisions: int
    edits: float  # §§ to add or remove, per chain
    f1: float  # of §§
    rules_edits: float  # what the thesis's rules need on the same decisions


STARTER_FIGURES = (GroupFigures("bgh", 419, 2.3, 0.70, 3.5), GroupFigures("other", 71, 4.8, 0.64, 4.4))

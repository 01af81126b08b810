"""Scores suggested chains with the data set's own scorer."""

import sys
from collections.abc import Sequence
from typing import Any

from chains.methods.contract import SuggestedChain
from tools.data import SCORERS


def scores(gold: list[dict[str, Any]], suggestions: Sequence[SuggestedChain]) -> dict[str, dict[str, float]]:
    """The table of `score_chains.py`, by group, for the rows of a data file and a suggestion for each."""
    if str(SCORERS) not in sys.path:
        sys.path.append(str(SCORERS))
    from score_chains import by_group

    answers = [
        {
            "id": row["id"],
            "norms": [candidate.norm.as_json() for candidate in suggestion.norms],
            "candidates": [candidate.norm.as_json() for candidate in suggestion.candidates],
        }
        for row, suggestion in zip(gold, suggestions, strict=True)
    ]
    return by_group(gold, answers)


def show(table: dict[str, dict[str, float]]) -> None:
    for name, row in table.items():
        figures = "  ".join(f"{key} {value:.3f}" for key, value in row.items() if key != "n")
        print(f"{name:24} n {row['n']:4}  {figures}", flush=True)

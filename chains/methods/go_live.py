"""Whether a new model may replace the live one, judged by the edits that editors would have to make."""

from dataclasses import dataclass, field
from math import hypot

from chains.methods.holdout import HELD_OUT_SHARE

MIN_TEST_SIZE = 20  # held-out decisions that are new to both models
MARGIN = 1.65  # standard errors: of two equally good models, one loses by more once in twenty times
# The held-out decisions are a sample of the house's work, and the corrections count as a like sample.
CORRECTION_WEIGHT = HELD_OUT_SHARE / (1 - HELD_OUT_SHARE)


@dataclass
class ExtraEdits:
    """For each decision, how many more edits the new model needs than the live one."""

    held_out: list[int] = field(default_factory=list)
    corrections: list[int] = field(default_factory=list)  # approved since the live model was trained
    check: list[int] = field(default_factory=list)  # any decisions at hand, where too few are held out

    @property
    def is_tested(self) -> bool:
        return len(self.held_out) >= MIN_TEST_SIZE

    @property
    def is_worse(self) -> bool:
        if sum(self.held_out) + CORRECTION_WEIGHT * sum(self.corrections) > _margin(
            [*self.held_out, *(CORRECTION_WEIGHT * extra for extra in self.corrections if extra > 0)]
        ):
            return True
        return not self.is_tested and sum(self.check) > _margin([*self.check])


def _margin(differences: list[float]) -> float:
    """How far their sum strays by chance if each is as likely a gain as a loss."""
    return MARGIN * hypot(*differences)

"""What a habit is, and how it is put in words."""

from dataclasses import dataclass
from typing import Any, Literal, Self

from chains.methods.habits.fields import FIELDS
from corpus.norms.norm import SECTION, SUBSECTION, Norm
from corpus.text.messages import Message

Kind = Literal["never", "beside", "coarse", "fine", "sections", "subsections"]
Status = Literal["learned", "confirmed", "written", "ended"]

NO_NORM = Norm()
DEPTHS: dict[Kind, int] = {"sections": SECTION, "subsections": SUBSECTION}  # these kinds concern every norm


@dataclass(frozen=True, slots=True)
class Rule:
    kind: Kind
    norm: Norm = NO_NORM
    anchor: Norm = NO_NORM  # what a norm is added beside
    field: str = ""  # of law; "" for all

    def applies_in(self, field: str) -> bool:
        """A decision whose field is unknown may be of any."""
        return not (self.field and field) or field == self.field

    @property
    def sentence(self) -> Message:
        names: dict[str, str | int | float] = {"norm": self.norm.text, "anchor": self.anchor.text}
        return {
            "never": Message("Never suggest %(norm)s.", names),
            "beside": Message("Always add %(norm)s beside %(anchor)s.", names),
            "coarse": Message("Give %(norm)s without its finer parts.", names),
            "fine": Message("Always name the part: %(norm)s.", names),
            "sections": Message("Give no norm more finely than its § or Artikel."),
            "subsections": Message("Give no norm more finely than its Absatz."),
        }[self.kind]

    @property
    def field_name(self) -> Message | None:
        return FIELDS.get(self.field)

    def sort_key(self) -> tuple[Any, ...]:
        return self.norm.sort_key(), self.kind, self.anchor.sort_key(), self.field

    def as_json(self) -> dict[str, Any]:
        norm, anchor = (each.as_json() if each.law else None for each in (self.norm, self.anchor))
        return {"kind": self.kind, "norm": norm, "anchor": anchor, "field": self.field}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        norm, anchor = (Norm.from_json(stored[name] or {"law": ""}) for name in ("norm", "anchor"))
        return cls(stored["kind"], norm, anchor, stored["field"])


@dataclass(frozen=True, slots=True)
class Habit:
    """A rule, with the keys of the latest decisions that speak for and against it."""

    rule: Rule
    supporting: tuple[int, ...] = ()
    contrary: tuple[int, ...] = ()
    status: Status = "learned"

    @property
    def cases(self) -> int:
        return len(self.supporting) + len(self.contrary)

    @property
    def confidence(self) -> float:
        """The chance that the next chain bears it out (rule of succession). An editor's word is sure."""
        return (len(self.supporting) + 1) / (self.cases + 2) if self.status == "learned" else 1.0

    @property
    def evidence(self) -> Message:
        counts: dict[str, str | int | float] = {"count": len(self.supporting), "cases": self.cases}
        if not self.cases:
            return Message("No chain has had to do with it yet")
        if self.rule.kind == "never":
            return Message("Removed in %(count)s of %(cases)s", counts)
        if self.rule.kind == "beside":
            return Message("Added in %(count)s of %(cases)s", counts)
        return Message("Changed to this in %(count)s of %(cases)s", counts)

    def as_json(self) -> dict[str, Any]:
        counts = {"supporting": len(self.supporting), "cases": self.cases}
        return self.rule.as_json() | {"text": str(self.rule.sentence), "status": self.status} | counts

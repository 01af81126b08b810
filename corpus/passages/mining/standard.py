"""The standard text of a corpus: its frequent sentences, each with its forms, wordings and uses."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from corpus.passages.mining.stored import by_field

Link = tuple[int, int]  # one standard sentence directly after another
SECTION_GAP = 10  # positions; further than anything looks for a neighbour


class Use(NamedTuple):
    document: int
    position: int  # consecutive within a section, with a gap between sections
    start: int
    end: int
    closes_section: bool


class Wording(NamedTuple):
    text: str
    values: tuple[str, ...]  # what stands in the slots of its form
    uses: tuple[Use, ...]

    @property
    def documents(self) -> frozenset[int]:
        return frozenset(use.document for use in self.uses)


@dataclass(frozen=True)
class Form:
    """Wordings that differ only in slots, spelling and inflection; the most typical first."""

    keys: tuple[str, ...]
    wordings: tuple[Wording, ...]

    @property
    def text(self) -> str:
        return self.wordings[0].text

    @cached_property
    def documents(self) -> frozenset[int]:
        return frozenset(use.document for wording in self.wordings for use in wording.uses)


@dataclass(frozen=True)
class StandardSentence:
    """A cluster of similar sentences that enough documents use; the most frequent form first."""

    id: int
    forms: tuple[Form, ...]
    section: str = ""  # the one it most often stands in
    is_heading: bool = False
    strays: int = 0  # uses of rare sentences that begin and end like it

    @property
    def text(self) -> str:
        return self.forms[0].text

    @cached_property
    def wordings(self) -> list[Wording]:
        return [wording for form in self.forms for wording in form.wordings]

    @cached_property
    def uses(self) -> dict[tuple[int, int], Use]:
        """By document and position."""
        return {use[:2]: use for wording in self.wordings for use in wording.uses}

    @cached_property
    def documents(self) -> frozenset[int]:
        return frozenset(document for document, _ in self.uses)

    @cached_property
    def fixity(self) -> float:
        """Near 1 for a formula, and low for a frame that each document fills with its own facts."""
        repeats: Counter[tuple[str, ...]] = Counter()
        for form in self.forms:
            for wording in form.wordings:
                repeats[*form.keys, *wording.values] += len(wording.uses)
        return sum(uses for uses in repeats.values() if uses > 1) / (repeats.total() + 2 * self.strays)

    def without(self, documents: Container[int]) -> Self:
        """Less these documents' uses, and the wordings and forms that only they have."""
        forms = []
        for form in self.forms:
            wordings = [
                wording._replace(uses=uses)
                for wording in form.wordings
                if (uses := tuple(use for use in wording.uses if use.document not in documents))
            ]
            if wordings:
                forms.append(Form(form.keys, tuple(wordings)))
        return replace(self, forms=tuple(sorted(forms, key=lambda form: -len(form.documents))))

    def uses_before(self, following: Self) -> list[tuple[Use, Use]]:
        """Each place where `following` comes directly after this sentence."""
        return [
            (use, after)
            for (document, position), use in self.uses.items()
            if (after := following.uses.get((document, position + 1)))
        ]

    def as_json(self) -> dict[str, Any]:
        forms = [
            {"keys": " ".join(form.keys), "wordings": list(map(_wording_json, form.wordings))}
            for form in self.forms
        ]
        return {name: getattr(self, name) for name in _FIELDS} | {"forms": forms}

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        fields = by_field(stored, _FIELDS)
        fields["forms"] = tuple(map(_stored_form, fields["forms"]))
        return cls(**fields)


_FIELDS = ("id", "forms", "section", "is_heading", "strays")


def _wording_json(wording: Wording) -> dict[str, Any]:
    return wording._asdict() | {"uses": [use._asdict() for use in wording.uses]}


def _stored_form(stored: Any) -> Form:
    form = by_field(stored, ("keys", "wordings"))
    return Form(tuple(form["keys"].split()), tuple(map(_stored_wording, form["wordings"])))


def _stored_wording(stored: Any) -> Wording:
    wording = by_field(stored, Wording._fields)
    uses = tuple(Use(**by_field(use, Use._fields)) for use in wording["uses"])
    return Wording(wording["text"], tuple(wording["values"]), uses)

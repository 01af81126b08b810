"""What each change on the review page does to the chain, and what the editor must be told of it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from chains.models import Chain
from chains.records import editing as record
from chains.records.deciding import fields_in
from chains.records.editing import Fields
from chains.review import editing
from chains.review.drafts import WorkingCopy
from chains.review.editing import Norms
from chains.review.entering import Entered, read_entered
from chains.review.field_actions import edited_fields
from chains.review.scores import weak_norms
from chains.suggestions.suggesting import current_suggestion
from corpus.norms.land_context import chain_with_lands
from corpus.norms.norm import Norm
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import visible

OUT_OF_DATE = Message("This page is out of date. Reload it.")
MOST_DIGITS = 9


class Edit(NamedTuple):
    norms: Norms
    remarks: tuple[Message, ...] = ()  # on what the editor may not have expected
    fields: Fields | None = None  # where the record changed too


def edited(chain: Chain, work: WorkingCopy, action: str, values: Mapping[str, str]) -> Edit:
    if action.startswith("field-"):
        fields, remarks = edited_fields(work.fields, action, values)
        return Edit(work.norms, remarks, fields)
    match action:
        case "add" | "paste":
            return _entered(chain, work, None, values)
        case "drop-weak":
            return _without_weak(chain, work)
        case "take-suggestion":
            return Edit(work.suggested)
        case "take-gold":
            return Edit(chain.gold or work.norms)
        case "take-draft":
            draft = get_object_or_404(chain.drafts, pk=number(values, "draft"))
            return Edit(draft.norms, fields=_with(work, record.from_json(draft.fields)))
        case "restore":
            review = get_object_or_404(chain.reviews, pk=number(values, "review"))
            remark = Message("Restored as your draft. It becomes the gold chain only when you approve it.")
            remarks = () if review.norms == chain.gold else (remark,)
            return Edit(review.norms, remarks, _with(work, fields_in(review)))
    norm = next((norm for norm in work.norms if norm.text == values.get("norm")), None)
    match action:
        case "replace" if norm:
            return _entered(chain, work, norm, values)
        case "remove" if norm:
            return Edit(editing.without(work.norms, [norm]))
        case "coarsen" if norm:
            norms = editing.coarsened(work.norms, norm)
            merged = editing.without(work.norms, [*norms, norm])
            return Edit(norms, _on(Message("The coarser norm also took the place of: %(norms)s"), merged))
        case "up" | "down" if norm:
            return Edit(editing.moved(work.norms, norm, -1 if action == "up" else 1))
    raise Refusal(Message("This norm is not in the chain."))


def read_for(chain: Chain, text: str, *, is_pasted: bool = False) -> Entered:
    """A law that several Länder have is the one that this decision means."""
    norms, left_out = read_entered(visible(text), is_pasted=is_pasted)
    known = [*chain.document.content.body.norms, *chain.gold]
    return Entered(chain_with_lands(norms, chain.document.court, known), left_out)


def number(values: Mapping[str, str], name: str) -> int:
    value = values.get(name, "")
    if not (value.isascii() and value.isdigit() and len(value) <= MOST_DIGITS):
        raise Refusal(OUT_OF_DATE)
    return int(value)


def _with(work: WorkingCopy, others: Fields) -> Fields:
    return record.with_values(work.fields, {field: other.values for field, other in others.items()})


def _entered(chain: Chain, work: WorkingCopy, old: Norm | None, values: Mapping[str, str]) -> Edit:
    new, prose = read_for(chain, values.get("typed", ""), is_pasted=values.get("action") == "paste")
    norms = editing.replaced(work.norms, old, new) if old else editing.added(work.norms, new)
    displaced = [norm for norm in editing.without(work.norms, norms) if norm != old]
    fresh = editing.without(norms, [*work.norms, *chain.gold])
    remarks = (
        *_on(Message("The finer norm wins, so this was removed: %(norms)s"), displaced),
        *_on(Message("Not added, as the chain has a finer norm: %(norms)s"), editing.without(new, norms)),
        *_on(Message("Not read as a norm, and kept as written: %(norms)s"), [n for n in fresh if n.unparsed]),
        *_on(Message("Left out, as it is no norm: %(norms)s"), prose),
    )
    if not (remarks or old) and norms == work.norms:
        remarks = _on(Message("The chain already has: %(norms)s"), new)
    return Edit(norms, remarks)


def _without_weak(chain: Chain, work: WorkingCopy) -> Edit:
    if not (weak := weak_norms(chain, work, current_suggestion(chain))):
        raise Refusal(Message("The chain has no weak norm."))
    return Edit(editing.without(work.norms, weak))


def _on(remark: Message, entries: Iterable[Norm | str]) -> tuple[Message, ...]:
    """The remark on these entries, if there are any."""
    listed = "; ".join(map(str, entries))
    return (Message(remark.template, {"norms": listed}),) if listed else ()

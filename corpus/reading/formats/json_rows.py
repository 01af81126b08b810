"""JSON Lines, and the same rows saved as one JSON list."""

import json
from typing import Any

from corpus.norms.notation import parse_chain
from corpus.reading.document import SUGGESTED, Kind, Metadata
from corpus.reading.formats.markup import blocks_of, parse_html
from corpus.reading.formats.markup_changes import apply_changes
from corpus.reading.formats.text import text_blocks
from corpus.reading.raw import Block, RawDocument
from corpus.reading.record import Field, FieldValue, Origin
from corpus.reading.stated import LABELS, NONE, marks_suggestion, split_values, stated
from corpus.text.dates import parse_date
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line, paragraphs

_KINDS: dict[str, Kind | None] = {"": None, "decision": "decision", "contract": "contract"}
_CONFIRMED = ("", NONE, Origin.PRINTED, Origin.APPROVED)  # any other status leaves a field in doubt
TEXT_FIELDS = ("court", "chamber", "docket", "ecli", "decision_type", "title")


def load_row(written: bytes | str) -> Any:
    """One object, also as the one entry of a list. `sources` takes longer lists apart."""
    try:
        value = json.loads(written, strict=False)
    except UnicodeDecodeError:
        raise Refusal(Message("This is not UTF-8, as JSON must be. Save the file as UTF-8.")) from None
    except (ValueError, RecursionError):
        raise not_json() from None
    match value:
        case [only] | {"count": _, "results": [only]}:
            return only
    return value


def not_json() -> Refusal:
    return Refusal(Message("This is not valid JSON, or it was cut off."))


def read_row(row: Any) -> RawDocument:
    if not isinstance(row, dict):
        raise Refusal(Message("A row must be a JSON object with the field “text”."))
    row = {key.strip().lower(): value for key, value in row.items()}
    if "text" not in row and {"content", "file_number"} <= row.keys():
        return _read_open_legal_data(row)
    if (kind := _field(row, "kind").strip().lower()) not in _KINDS:
        raise Refusal(Message("The field “kind” must be “decision” or “contract”."))
    metadata = Metadata(
        **{name: one_line(_field(row, name)) for name in TEXT_FIELDS},
        date=parse_date(_field(row, "date")),
        headnote=paragraphs(_field(row, "headnote")),
    )
    raw = RawDocument(
        "jsonl",
        tuple(_structured(_field(row, "text"), row.get("juver_lines")) or text_blocks(_field(row, "text"))),
        id=one_line(_field(row, "id")),
        kind=_KINDS[kind],
        metadata=metadata,
        chain=tuple(parse_chain(paragraphs(_field(row, "chain")))),
        chain_is_suggestion=marks_suggestion(str(row.get("chain_status"))),
        record=_record(row),
        collection=one_line(_field(row, "collection")),
    )
    if not raw.blocks and not (raw.chain and (metadata.title or metadata.headnote)):
        raise Refusal(Message("A row needs a “text”, or else a “chain” with a “title” or a “headnote”."))
    return raw


def _record(row: dict[str, Any]) -> dict[Field, FieldValue]:
    """Objects in place of texts, such as the `cases` of `parse --json`, are what a program found."""
    record: dict[Field, FieldValue] = {}
    for field, label in LABELS.items():
        value = row.get(field, row.get(label.lower(), []))
        status = str(row.get(f"{field}_status") or "")
        status = status if status in _CONFIRMED else SUGGESTED
        if isinstance(value, str | bool):
            record |= stated(field, split_values(field, str(value)), status)
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            record |= stated(field, value, status)
    return record


def _read_open_legal_data(case: dict[str, Any]) -> RawDocument:
    court = _field(case["court"], "name") if isinstance(case.get("court"), dict) else ""
    metadata = Metadata(
        court=one_line(court).removeprefix("Unknown court"),
        date=parse_date(_field(case, "date")),
        docket=one_line(_field(case, "file_number")),
        ecli=one_line(_field(case, "ecli")),
        decision_type=one_line(_field(case, "type")),
    )
    content = parse_html(_field(case, "content"))
    notices = tuple(apply_changes(content))
    id = one_line(_field(case, "id"))
    return RawDocument("jsonl", tuple(blocks_of(content)), id, "decision", metadata, notices=notices)


def _field(row: dict[str, Any], name: str) -> str:
    """The field as text. A list, of paragraphs or of norms, gives a line for each item."""
    value = row.get(name)
    if value is None or value != value:  # data frames write an empty cell as NaN
        return ""
    items = value if isinstance(value, list) else [value]
    items = [item.get("text") if isinstance(item, dict) else item for item in items]
    if not all(type(item) in (str, int, float) for item in items):
        raise Refusal(Message("The field “%(field)s” must be text.", {"field": name}))
    return "\n".join(map(str, items))


def _structured(text: str, marks: Any) -> list[Block]:
    """An export says of each line what it is. If the text was edited since, that no longer holds."""
    if not isinstance(marks, list) or len(marks) != len(lines := text.split("\n")):
        return []
    blocks = []
    for line, mark in zip(lines, marks, strict=True):
        match mark:
            case [str(section), bool(heading), int() | None as number]:
                blocks.append(Block(one_line(line), heading, number, one_line(section)))
            case _:
                return []
    return blocks

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils.text import slugify

from corpus.deviations.assessing import accepted_wordings
from corpus.deviations.checking.check import compare
from corpus.deviations.checking.redline import as_text, redline_of
from corpus.deviations.checking.results import Checked
from corpus.deviations.checking.standard import Family
from corpus.deviations.reports import word_report
from corpus.deviations.standards import standard_of
from corpus.management.base import JuverCommand, collection_named
from corpus.models import Collection
from corpus.reading.document import ParsedDocument

Checker = Callable[[ParsedDocument], tuple[dict[str, str], Checked]]  # also says what it was checked against


class Command(JuverCommand):
    help = "Check documents against a template, or the standard text of a collection. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a ZIP")
        against = parser.add_mutually_exclusive_group()
        against.add_argument(
            "--collection",
            metavar="NAME",
            help="default: the one that a row names, else the one that fits best",
        )
        against.add_argument(
            "--template", metavar="FILE", help="a contract to compare with; it needs no mining"
        )
        parser.add_argument(
            "--reports", metavar="FOLDER", type=Path, help="write a Word file with tracked changes for each"
        )

    def handle(
        self,
        *,
        paths: list[str],
        collection: str | None,
        template: str | None,
        reports: Path | None,
        **options: Any,
    ) -> None:
        check = self._with_template(template) if template else _with_collections(collection)
        for document in self.documents(paths):
            against, checked = check(document)
            row = {"id": document.id, "source": document.source} | against
            if reports:
                row["report"] = _write(reports, document.id, word_report(document.body, checked))
            self.answer(
                row | checked.as_json(), _for_people(document.id, ", ".join(against.values()), checked)
            )

    def _with_template(self, path: str) -> Checker:
        found = list(islice(self.documents([path]), 2))
        if len(found) != 1:
            raise CommandError(
                f"The template must be one document, and {path} has {'several' if found else 'none'}."
            )
        [template] = found
        family = Family.prescribed(template.metadata.title or template.id, template.body)
        return lambda draft: ({"template": template.source}, compare(draft.body, family))


def _with_collections(name: str | None) -> Checker:
    collections = [collection_named(name)] if name else Collection.objects.kept()
    standards = list(filter(None, map(standard_of, collections)))
    if not standards:
        lacking = f"{name!r} has not" if name else "No collection has"
        raise CommandError(f"{lacking} been mined yet. Run `juver mine` first, or give a --template.")

    def check(document: ParsedDocument) -> tuple[dict[str, str], Checked]:
        """The collection that it names, or else the one whose standard covers the most of the text."""
        named = [standard for standard in standards if standard.collection.name == document.collection]
        results = ((standard.collection, standard.check(document)) for standard in named or standards)
        collection, checked = max(results, key=lambda result: result[1].summary.covered)
        return {"collection": collection.name}, checked.accepting(accepted_wordings(collection))

    return check


def _write(folder: Path, id: str, report: bytes) -> str:
    """Beside a file of the same name, never over it: that may be the draft itself."""
    name = f"{slugify(id)[:100]}-abweichungen"
    path, number = folder / f"{name}.docx", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            path = folder / f"{name}-{(number := number + 1)}.docx"
        path.write_bytes(report)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
    return str(path)


def _for_people(id: str, against: str, checked: Checked) -> str:
    summary, deviations = checked.summary, checked.deviations
    material = sum(deviation.is_material for deviation in deviations)
    counts = (
        "not checked"
        if summary.scope == "nothing"
        else f"{material} material, {len(deviations) - material} minor"
    )
    lines = [
        f"{id}: {counts} ({against})",
        *(f"  {said}" for said in (summary.compared_with, summary.limit) if said),
    ]
    for deviation in deviations:
        if deviation.is_shown:
            lines.append(f"  {deviation.reason.label}. {' '.join(map(str, deviation.evidence))}".rstrip())
            lines += (f"    {line}" for line in as_text(redline_of(deviation)).split("\n"))
    return "\n".join(lines)

"""Rebuilds the tables in corpus/norms/data from the federal register: python -m tools.law_tables"""

import gzip
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator

from corpus.norms import laws
from corpus.norms.grammar import ROMAN, SECTION_LABELS
from corpus.norms.statute import ParsedProvision, ParsedStatute, read_statute
from corpus.norms.subdivisions import lines_of
from tools.data import DATA, rows

_BOOKS = {f"SGB {number}": f"SGB {numeral}" for numeral, number in ROMAN.items()}


def write(table: str, lines: Iterable[str]) -> None:
    packed = gzip.compress("\n".join(sorted(lines)).encode(), mtime=0)
    (laws.TABLES / f"{table}.tsv.gz").write_bytes(packed)
    print(f"{table}: {len(packed):,} bytes")


def write_names(common: set[str]) -> None:
    """Where laws share a name, the commonly cited one comes first, and then the one whose own name it is."""
    write("abbreviations", [])  # so that only the curated table answers below
    abbreviations: dict[str, list[str]] = defaultdict(list)
    title_keys: dict[str, list[str]] = defaultdict(list)
    titles: dict[str, str] = {}
    for row in sorted(rows("statute-names"), key=lambda row: common.isdisjoint(row["abbreviations"])):
        names = [laws.without_year(name) for name in row["abbreviations"]]
        curated = laws.by_abbreviation(names[-1]) or laws.by_abbreviation(names[0])
        law = curated.name if curated else _BOOKS.get(names[-1], names[-1])
        for name in (law, *names):
            key = laws.abbreviation_key(name)
            abbreviations[key].append(law)
        for title in filter(None, (row["short_title"], row["title"])):
            title_keys[laws.title_key(laws.without_year(title))].append(law)
        titles.setdefault(law, " ".join((row["short_title"] or row["title"]).split()))
    for key, named in abbreviations.items():
        named[:] = [law for law in named if laws.abbreviation_key(law) == key] + named
    write("abbreviations", ("\t".join((key, *dict.fromkeys(named))) for key, named in abbreviations.items()))
    titled = {key: named for key, named in title_keys.items() if key not in ("gesetz", "")}
    write("title-keys", ("\t".join((key, *dict.fromkeys(named))) for key, named in titled.items()))
    write("titles", (f"{law}\t{title}" for law, title in titles.items()))
    laws._rows.cache_clear()


def outline_line(statute: ParsedStatute) -> str:
    sections = [p for p in statute.in_force() if len(p.path) == 1 and p.path[0].label in SECTION_LABELS]
    entries = (
        f"{section.path[0].number}:{','.join(part.number for part in section.subsections if part.number)}"
        for section in sections
    )
    if not sections:
        return ""
    lettered = (entry for section in sections for entry in lettered_numbers(section))
    return "\t".join((statute.law, sections[0].path[0].label, " ".join(entries), " ".join(lettered)))


def lettered_numbers(section: ParsedProvision) -> Iterator[str]:
    """ "309::7=ab" for the Buchstaben of § 309 Nr. 7. Where there is a Nr. 7a, the a is left out."""
    for subsection, text in section.subsections:
        items = [
            [part for part in line.paths[0] if part.label != "Satz"] for line in lines_of(text) if line.paths
        ]
        numbers = {item[0].number for item in items if item}
        letters: dict[str, set[str]] = defaultdict(set)
        for number, letter in (item for item in items if [part.label for part in item] == ["Nr.", "Buchst."]):
            if number.number + letter.number not in numbers:
                letters[number.number].add(letter.number)
        for name, found in letters.items():
            yield f"{section.path[0].number}:{subsection}:{name}={''.join(sorted(found))}"


def main() -> None:
    with zipfile.ZipFile(DATA / "statutes.zip") as archive:
        files = [archive.read(name) for name in archive.namelist()]
    write_names({name.decode() for xml in files for name in re.findall(rb"<jurabk>([^<]+)", xml[:2000])})
    by_age = sorted(map(read_statute, files), key=lambda statute: statute.enacted)
    statutes = {statute.law: statute for statute in by_age}.values()
    write("outlines", filter(None, map(outline_line, statutes)))


if __name__ == "__main__":
    main()

"""Invented decisions for the ranker's tests."""

import json

from chains.methods.contract import Case, Example
from corpus.norms.notation import parse_chain
from corpus.reading.parse import parse
from corpus.reading.sources import Source

TENANCY = """Tenor
Auf die Revision der Beklagten wird das Urteil des Landgerichts aufgehoben.
Gründe
I.
Der Kläger verlangt nach einer Kündigung wegen Eigenbedarfs die Räumung einer Wohnung in Haus {number}.
II.
Das hält rechtlicher Nachprüfung nicht stand.
1. Eigenbedarf im Sinne des § 573 Abs. 2 Nr. 2 BGB setzt voraus, dass der Vermieter die Wohnung \
ernsthaft nutzen will. Der Wortlaut des § 573 Abs. 2 Nr. 2 BGB verlangt vernünftige Gründe für die \
Kündigung des Mietverhältnisses.
2. Das Berufungsgericht hat verkannt, dass § 573 Abs. 2 Nr. 2 BGB eine Vorratskündigung nicht erlaubt. \
Die Mieterin aus Wohnung {number} durfte darauf vertrauen.
III.
Die Kostenentscheidung beruht auf § 91 Abs. 1 ZPO.
"""

FRAUD = """Tenor
Auf die Revision des Angeklagten wird der Schuldspruch dahin geändert, dass er des Betruges schuldig ist.
Gründe
Das Landgericht hat den Angeklagten wegen Betruges in zwei Fällen verurteilt.
1. Die Annahme von Tatmehrheit hält rechtlicher Nachprüfung nicht stand. Der Angeklagte förderte beide \
Taten durch einen einzigen Tatbeitrag, so dass Tateinheit vorliegt. Die Konkurrenzen sind daher anders \
zu beurteilen.
2. Im Übrigen ist die Revision unbegründet im Sinne des § 349 Abs. 2 StPO.
"""

BEES = """Tenor
Der Bescheid des Bienenamts wird aufgehoben.
Gründe
Die Klägerin stellt {number} Wanderbienenstöcke neben einer Belegstelle auf.
Der Schutzkreis nach § 4 Abs. 2 TierZG erfasst keine Wanderbienenstöcke. Der Wortlaut des § 4 Abs. 2 TierZG \
verlangt eine dauernde Aufstellung. Das hat das Bienenamt bei der Auslegung des § 4 Abs. 2 TierZG verkannt.
Die Kostenentscheidung folgt aus § 154 Abs. 1 VwGO.
"""


def case(text, number=0, **metadata):
    row = {"text": text.format(number=number), "court": "BGH", "date": "2024-01-15"}
    row |= {"docket": f"XV ZR {number}/99"} | metadata
    [document] = parse(Source("rows.jsonl", json.dumps(row).encode(), 1))
    return Case.of(document.body, document.metadata)


def example(text, number, chain, rejected="", **metadata):
    return Example(number, case(text, number, **metadata), parse_chain(chain), rejected=parse_chain(rejected))


def suggest(ranker, decision):
    [suggestion] = ranker.suggest([decision])
    return suggestion


def chain_of(suggestion):
    return [candidate.norm.text for candidate in suggestion.norms]


def candidate(suggestion, section):
    """The first candidate within a section such as "§ 573 BGB"."""
    return next((c for c in suggestion.candidates if c.norm.at(2).text == section), None)

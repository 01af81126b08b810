"""Made-up decisions whose chains follow from what they cite."""

import datetime

from chains.methods.contract import Case, Example
from corpus.norms.norm import Citation, Norm
from corpus.reading.document import FACTS, REASONS, TENOR, Body, Section, Span

TORT, DAMAGES = Norm("BGB", "823", "1"), Norm("BGB", "249")
FRAUD, SENTENCING = Norm("StGB", "263", "1"), Norm("StGB", "46")
EQUALITY, COSTS = Norm("GG", "3", marker="Art."), Norm("ZPO", "91")
DAY = datetime.date(2020, 3, 4)

# What a decision cites, and its chain. DAMAGES is never cited, and COSTS never in a chain.
TOPICS = [
    ([TORT, TORT, COSTS], (TORT, DAMAGES)),
    ([FRAUD, SENTENCING, FRAUD], (FRAUD,)),
    ([EQUALITY, COSTS, EQUALITY], (EQUALITY,)),
]


def body(reasons=(), facts=(), tenor=(), story="") -> Body:
    text, sections, sentences, citations = "", [], [], []
    for name, norms in ((TENOR, tenor), (FACTS, facts), (REASONS, reasons)):
        opening = len(text)
        for place, norm in enumerate(norms):
            start = len(text)
            text += f"Im Streit {story} gilt zum {place}. Punkt der {name} "
            citations.append(Citation(len(text), len(text) + len(norm.text), (norm,)))
            text += f"{norm.text}.\n"
            sentences.append(Span(start, len(text) - 1))
        if norms:
            sections.append(Section(name, opening, len(text)))
    return Body(text, tuple(sections), sentences=tuple(sentences), citations=tuple(citations))


def example(number: int) -> Example:
    cited, chain = TOPICS[number % len(TOPICS)]
    return Example(
        number, Case(body(cited, story=f"Nummer {number}"), date=DAY, docket=f"1 O {number}/19"), chain
    )

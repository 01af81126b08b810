"""Finds where a document has a house clause, which is then compared like a template."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from corpus.deviations.checking.alignment import SHORTEST_PART, WHOLE, assign
from corpus.deviations.checking.contracts import ContractCheck
from corpus.deviations.checking.findings import Reason
from corpus.deviations.checking.outline import DraftClause, DraftSentence, numbering, sentences_of
from corpus.deviations.checking.results import Checked
from corpus.deviations.checking.sketches import letter, similarity, sketch, terms
from corpus.deviations.checking.standard import Family, ReferenceSentence
from corpus.passages.mining.tokens import word_key
from corpus.reading.document import Body
from corpus.reading.sentences import find_sentences

SAME_SENTENCE = 0.62  # the share of words in common
SHARED_TERMS = 0.5  # the share of its terms that a sentence must have to be compared with one of the clause
STEM = 10  # letters
LONGEST_HEADING = 140  # characters


class HouseRule:
    """A house clause, ready to be looked for."""

    def __init__(self, id: int, name: str, body: Body) -> None:
        self.id, self.family = id, Family.prescribed(name, body, "house clause", -id)
        self.sentences = [sentence for sentence in self.family.sentences if not sentence.is_heading]
        names = [name, *(clause.heading for clause in self.family.clauses if clause.number)]
        self._names = [words for words in map(terms, map(sketch, names)) if words]
        self._name_stems = list(map(_stems, names))
        self._stems = [_stems(sentence.text) for sentence in self.sentences]

    def may_stand_in(self, text: str, folded: str) -> bool:
        """Only paragraphs with most of the letters of one of its sentences, or of its name, are read."""
        likely = [stems for stems in self._stems if _has_most(folded, stems)]
        named = [stems for stems in self._name_stems if _has_most(folded, stems)]
        for line, letters in (
            zip(text.split("\n"), folded.split("\n"), strict=True) if likely or named else ()
        ):
            is_short = len(line) <= LONGEST_HEADING
            if any(_has_most(letters, stems) for stems in (likely + named if is_short else likely)):
                heading = line[numbering(line, True)[0] :] if is_short else ""
                sentences = [
                    DraftSentence.within(line, start + numbering(line[start:end], False)[0], end, 0)
                    for start, end in find_sentences(line)
                ]
                if terms(sketch(heading)) in self._names or any(self._resembling(sentences)):
                    return True
        return False

    def find(self, clauses: Sequence[DraftClause]) -> list[DraftSentence]:
        """The sentences that resemble its own."""
        return sorted(assign(self._resembling(sentences_of(clauses))), key=lambda sentence: sentence.start)

    def extent(
        self,
        text: str,
        clauses: Sequence[DraftClause],
        found: Sequence[DraftSentence],
        standard: Container[int],
    ) -> list[DraftSentence]:
        """Also what stands with them and is no other standard text, which begins at one of `standard`."""
        by_clause = defaultdict(list)
        for sentence in found:
            by_clause[sentence.clause].append(sentence)
        named = [at for at, clause in enumerate(clauses) if terms(sketch(clause.heading)) in self._names]
        extent = set(found)
        for place in by_clause or named[:1]:
            own = by_clause[place]
            rest = [s for s in clauses[place].sentences if not s.is_heading and s.start not in standard]
            rest = [sentence for sentence in rest if sentence not in extent]
            beside = {s for s in rest if any(_in_one_paragraph(text, s, other) for other in own)}
            apart = [sentence for sentence in rest if sentence not in beside]
            # Else it is only one paragraph of a clause about other things, too.
            is_its_clause = place in named or (
                len(apart) <= len(self.sentences) and all(s.start > own[0].start for s in apart)
            )
            extent.update(rest if is_its_clause else beside)
        return sorted(extent, key=lambda sentence: sentence.start)

    def check(self, text: str, extent: Sequence[DraftSentence]) -> Checked:
        clause = DraftClause(
            extent[0].start, extent[-1].end, sentences=[replace(s, clause=0) for s in extent]
        )
        checked = ContractCheck(text, [clause], self._as_one_clause(), frozenset()).run()
        return replace(checked, deviations=[d for d in checked.deviations if d.reason != Reason.NUMBERING])

    def _as_one_clause(self) -> Family:
        """Its headings are left out: a contract may have it under any."""
        sentences = [ReferenceSentence(s.wordings, mined=s.mined) for s in self.sentences]
        clause = replace(self.family.clauses[0], heading="", terms=self.family.terms, sentences=sentences)
        clause.routes = {tuple(range(len(sentences))): frozenset([0])}
        return replace(self.family, clauses=[clause])

    def _resembling(self, sentences: Sequence[DraftSentence]) -> Iterator[tuple[float, DraftSentence, int]]:
        for number, reference in enumerate(self.sentences):
            known = reference.sketches[0]
            words = terms(known)
            for sentence in sentences:
                if len(words.intersection(sentence.sketch)) >= SHARED_TERMS * len(words):
                    score = similarity(known, sentence.sketch)
                    common = score * (len(known) + len(sentence.sketch)) / 2
                    if score >= SAME_SENTENCE or common >= max(SHORTEST_PART + 1, WHOLE * len(known)):
                        yield score, sentence, number


def may_have_any(rules: Sequence[HouseRule], text: str) -> bool:
    """Far quicker than a check."""
    folded = _folded(text) if rules else ""
    return any(rule.may_stand_in(text, folded) for rule in rules)


def _in_one_paragraph(text: str, one: DraftSentence, other: DraftSentence) -> bool:
    return text.find("\n", min(one.start, other.start), max(one.start, other.start)) < 0


def _folded(text: str) -> str:
    """With the letters that a word's key begins with."""
    folded = text.casefold().replace("ss", "s")
    for umlaut, vowel in (("ä", "a"), ("ö", "o"), ("ü", "u"), ("ae", "a"), ("oe", "o"), ("ue", "u")):
        folded = folded.replace(umlaut, vowel)
    return folded


def _stems(text: str) -> set[str]:
    words = (
        "".join(filter(str.isalpha, word.partition("-")[0])) for word in text.split() if terms(letter(word))
    )
    return {_folded(word_key(word))[:STEM] for word in words}


def _has_most(text: str, stems: set[str]) -> bool:
    return sum(stem in text for stem in stems) >= SHARED_TERMS * len(stems)

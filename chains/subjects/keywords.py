"""Suggests keywords. Each stands in the decision's own text, or is the thesaurus's name for words that do."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp, log

from chains.subjects.keyword_model import KeywordModel, starter
from chains.subjects.nouns import Noun, nouns_of
from chains.subjects.subject import PLACES, Subject
from chains.subjects.vocabulary import Descriptor, Stems, Vocabulary, stems_of
from corpus.reading.document import Body, Span

# Each is added to a logit.
IN_THESAURUS = 2.0
PER_APPROVAL = 1.5  # times the logarithm of the odds that editors kept the keyword
UNKNOWN = -4.0  # for a term without a noun
CANDIDATES = 60  # nouns whose base forms are worked out at most

# Who took part says nothing of the subject. A house that thinks otherwise has the word in its thesaurus.
_PARTICIPANT = re.compile(
    r"(?:Kläger|Beklagte|(?:Mita|A)ngeklagte|Antrags(?:tell|gegn)er|Beschwerdeführer|Beigeladene)(?:in|n|r|innen)?"
    r"|Senat|Gericht|(?:Amts|Land|Oberlandes|Berufungs|Beschwerde|Finanz)gericht"
    r"|(?:Landes|Ober)?(?i:arbeits|sozial|verwaltungs)gericht(?:shof)?"
)

Feedback = tuple[Sequence[str], Sequence[str]]  # a record's keywords as suggested, and as approved


class KeywordSuggester:
    def __init__(
        self,
        thesaurus: Vocabulary | None = None,
        feedback: Iterable[Feedback] = (),
        model: KeywordModel | None = None,
    ) -> None:
        self.model = model or starter()
        self._kept: Counter[Stems] = Counter()
        self._removed: Counter[Stems] = Counter()
        self._thesaurus = thesaurus or Vocabulary()
        house: dict[Stems, Descriptor] = {}
        for suggested, approved in feedback:
            kept = {stems_of(name): name for name in approved}
            self._kept.update(kept.keys())
            self._removed.update(set(map(stems_of, suggested)) - kept.keys())
            # A keyword that editors typed may have several words, which no noun would give.
            house |= {
                key: Descriptor(name)
                for key, name in kept.items()
                if not (key in house or self._thesaurus.get(name))
            }
        self._known = Vocabulary(house.values(), base=self._thesaurus)

    def suggest(self, body: Body, most: int) -> list[Subject]:
        """The best first. `body` is a `Case`'s, so title and headnote give nothing away."""
        nouns = nouns_of(body)
        logits = (
            dict(zip((n.stem for n in nouns), self.model.logits(body, nouns), strict=True)) if nouns else {}
        )
        scored = [
            self._term(descriptor, places, body, logits)
            for descriptor, places in self._known.find(body.text).items()
        ]
        best = sorted(nouns, key=lambda noun: -logits[noun.stem])[:CANDIDATES]
        unopposed = 0
        for subject in filter(None, (self._noun(noun, body, logits[noun.stem]) for noun in best)):
            scored.append(subject)
            # Approvals can only lower a noun: one that editors kept is a known term.
            if (unopposed := unopposed + (stems_of(subject.name) not in self._removed)) == most:
                break
        return sorted(scored, key=lambda subject: -subject.score)[:most]

    def _noun(self, noun: Noun, body: Body, logit: float) -> Subject | None:
        name = noun.base_form(body.text)
        is_left_out = self._known.get(name) or _PARTICIPANT.fullmatch(name)
        return None if is_left_out else self._subject(name, logit, noun.places)

    def _term(
        self, descriptor: Descriptor, places: list[Span], body: Body, logits: dict[str, float]
    ) -> Subject:
        """A term is as telling as its most telling noun."""
        stems = {stem for start, end in places[:PLACES] for stem in stems_of(body.text[start:end])}
        logit = max((logits[stem] for stem in stems & logits.keys()), default=UNKNOWN)
        return self._subject(
            descriptor.name, logit + IN_THESAURUS * bool(self._thesaurus.get(descriptor.name)), places
        )

    def _subject(self, name: str, logit: float, places: Sequence[tuple[int, int]]) -> Subject:
        key = stems_of(name)
        logit += PER_APPROVAL * log((1 + self._kept[key]) / (1 + self._removed[key]))
        return Subject(name, 1 / (1 + exp(-logit)), tuple(map(Span._make, places[:PLACES])))

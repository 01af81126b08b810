"""What may fill a blank, and where signed contracts have one."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from corpus.deviations.checking import lexicon
from corpus.deviations.checking.evidence import Documents
from corpus.deviations.checking.words import LEARNED_BLANK, has_unit, read
from corpus.passages.mining.places import counterpart, differences
from corpus.passages.mining.tokens import NAME, NUMBER, SentenceToken, form_keys, is_slot

LONGEST_FILLING = 20  # tokens
VARYING = 0.4  # the share of documents that have another word, from which it may belong to a blank
MOSTLY = 0.8
FEWEST_FILLINGS, MANY_FILLINGS = 3, 6

# They belong to a name, even where all the signed contracts have the same.
NAME_PARTS = lexicon.keys("GmbH mbH AG KG SE OHG UG GbR Co Herr Firma Dr Straße Str Weg Platz") | {NAME}
_LINKS = lexicon.keys(
    "der ein und von an in für aus zu bei mit auf sowie bis je pro de van haftungsbeschränkt"
)
_LIMITED = lexicon.keys("beschränkter Haftung")
_ADDRESS = re.compile(r"\S+@\S+|(?:https?://|www\.)\S+")
_ADJECTIVE = re.compile(r"e[mnrs]?$")


def is_filling(text: str, tokens: Sequence[SentenceToken]) -> bool:
    """Whether the words only name someone or something, and make no statement."""
    if not 0 < len(tokens) <= LONGEST_FILLING:
        return False
    if _has_legal_effect(tokens):
        return False
    addresses = [match.span() for match in _ADDRESS.finditer(text, tokens[0].start, tokens[-1].end)]
    leads_noun = False
    for token in reversed(tokens):
        word = text[token.start : token.end]
        if is_slot(token.key) or not word[0].islower() or _is_address(token, addresses):
            if lexicon.sense(token.key) in lexicon.GRAMMAR and not _is_address(token, addresses):
                return False
            leads_noun = not has_unit(token.key)
        elif lexicon.sense(token.key) != token.key:
            return False
        elif token.key in _LINKS or token.key in NAME_PARTS or len(word) == 1:
            leads_noun = False
        elif token.key in lexicon.FUNCTION_WORDS or not (
            len(tokens) == 1 or (leads_noun and _ADJECTIVE.search(word))
        ):
            return False
    return True


def _is_address(token: SentenceToken, addresses: Sequence[tuple[int, int]]) -> bool:
    return any(start <= token.start < end for start, end in addresses)


def _has_legal_effect(tokens: Sequence[SentenceToken]) -> bool:
    """As "Koch auf Abruf" has, and "Gesellschaft mit beschränkter Haftung" has not."""
    keys = form_keys(tokens)
    link = next((place for place, key in enumerate(keys) if key in _LINKS), len(keys))
    return any(
        key in lexicon.LEGAL_EFFECTS and set(keys[place - 1 : place + 1]) != _LIMITED
        for place, key in enumerate(keys[link:], link)
    )


def with_blanks(wordings: Mapping[str, Documents]) -> dict[str, Documents]:
    """The wordings of one sentence, with a blank for the names, places and goods that each has its own of."""
    if len(wordings) < FEWEST_FILLINGS:
        return dict(wordings)
    tokens = {text: read(text) for text in wordings}
    keys = {text: form_keys(tokens[text]) for text in wordings}
    counts: Counter[tuple[str, ...]] = Counter()
    for text, documents in wordings.items():
        counts[keys[text]] += len(documents)
    pivot, total = counts.most_common(1)[0][0], counts.total()
    differing = {form: differences(pivot, form) for form in counts}
    changed = [0] * len(pivot)
    for form, stretches in differing.items():
        for place in (place for stretch in stretches for place in range(stretch.start, stretch.end)):
            changed[place] += counts[form]
    spans: dict[str, list[tuple[int, int]]] = {text: [] for text in wordings}
    for start, end in _runs(pivot, [count >= VARYING * total for count in changed]):
        fillings = {text: tokens[text][counterpart(differing[keys[text]], start, end)] for text in wordings}
        fillings = {text: filling for text, filling in fillings.items() if is_filling(text, filling)}
        kinds: Counter[tuple[str, ...]] = Counter()
        for text, filling in fillings.items():
            kinds[form_keys(filling)] += len(wordings[text])
        if kinds.total() >= MOSTLY * total and varies(sorted(kinds.values())):
            for text, filling in fillings.items():
                spans[text].append((filling[0].start, filling[-1].end))
    found: dict[str, set[int]] = {}
    for text, documents in wordings.items():
        found.setdefault(_blanked(text, spans[text]), set()).update(documents)
    return {text: frozenset(documents) for text, documents in found.items()}


def varies(counts: Sequence[int]) -> bool:
    """Whether fillings that are so frequent, the rarest first, are an open set and no choice among a few."""
    total = sum(counts)
    if len(counts) < FEWEST_FILLINGS or 2 * counts[-1] > total:
        return False
    return 3 * len(counts) >= total or (len(counts) >= MANY_FILLINGS and 3 * counts[-1] <= total)


def _runs(keys: Sequence[str], is_varying: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """The varying words, with the legal forms and house numbers among them."""
    start = 0
    for end in range(len(keys) + 1):
        if end == len(keys) or not (is_varying[end] or keys[end] in NAME_PARTS or keys[end] == NUMBER):
            if any(is_varying[start:end]):
                yield start, end
            start = end + 1


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        if start >= done:
            pieces += [text[done:start], LEARNED_BLANK]
        done = max(done, end)
    return "".join(pieces) + text[done:]

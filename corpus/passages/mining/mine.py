"""The method of Josi, Wartena and Heid from end to end: documents in, standard text and graphs out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import prod

import numpy as np

from corpus.passages.mining.assembly import assemble
from corpus.passages.mining.clusters import cluster
from corpus.passages.mining.graphs import Graph
from corpus.passages.mining.keys import sentence_key
from corpus.passages.mining.numbering import Numbering
from corpus.passages.mining.options import Options, default_support
from corpus.passages.mining.patterns import find_patterns, frequent
from corpus.passages.mining.propositions import Statement, statements
from corpus.passages.mining.sequences import SequenceItem, sequences
from corpus.passages.mining.signatures import is_signature
from corpus.passages.mining.similar import Indices
from corpus.passages.mining.sources import MiningDocument, without_duplicates
from corpus.passages.mining.standard import SECTION_GAP, Form, StandardSentence, Use, Wording
from corpus.passages.mining.statistics import MiningStats, graph_statistics
from corpus.passages.mining.tokens import form_keys, slot_values, tokenize
from corpus.text.progress import Progress, silent

STEPS = 5
FIRST = Numbering()


@dataclass(frozen=True)
class Mined:
    sentences: dict[int, StandardSentence]  # by number, the most frequent first
    graphs: list[Graph]
    statements: list[Statement]
    counted_as: dict[str, int]  # from each identity of a document to the one copy of it that was counted
    statistics: MiningStats


def mine(
    sources: Iterable[MiningDocument],
    options: Options,
    progress: Progress = silent,
    numbering: Numbering = FIRST,
) -> Mined:
    progress(0, STEPS)
    originals, counted_as, duplicates = without_duplicates(sources)
    support = options.support or default_support(len(originals))
    sentences, uses = _in_one_row(originals)
    documents = np.fromiter((use.document for use in uses), np.int64, len(uses))
    positions = np.fromiter((use.position for use in uses), np.int64, len(uses))
    progress(1, STEPS)

    texts = Counter(sentence.text for sentence in sentences)
    key_of = {text: sentence_key(text, options.language) for text in texts}
    cluster_of = _cluster_texts(texts, key_of, options)
    clusters = _numbered_by_frequency([cluster_of[sentence.text] for sentence in sentences])
    progress(3, STEPS)

    members = defaultdict(list)
    for place in frequent(clusters, documents, support).tolist():
        members[int(clusters[place])].append((sentences[place], uses[place]))
    standard = {id: _standard_sentence(id, members[id]) for id in sorted(members)}
    standard = _with_strays(standard, texts, key_of)
    numbers = numbering.numbers(standard)
    standard = {numbers[id]: replace(sentence, id=numbers[id]) for id, sentence in standard.items()}
    progress(4, STEPS)

    patterns = find_patterns(clusters, positions, documents, support)
    graphs = [assemble([(numbers[a], numbers[b]) for a, b in links], standard) for links in patterns.groups]
    statistics = MiningStats(
        documents=len(originals),
        duplicates=duplicates,
        support=support,
        sentences=len(sentences),
        tokens=sum(len(text.split()) * count for text, count in texts.items()),
        unique_sentences=len(texts),
        clusters=len(set(cluster_of.values())),
        patterns=patterns.number,
        **graph_statistics(graphs),
    )
    bodies = {source.id: source.body for source in originals}
    return Mined(standard, graphs, list(statements(standard.values(), bodies)), counted_as, statistics)


def _in_one_row(sources: Sequence[MiningDocument]) -> tuple[list[SequenceItem], list[Use]]:
    sentences: list[SequenceItem] = []
    uses: list[Use] = []
    position = 0
    for source in sources:
        for whole in sequences(source.body):
            sequence = [sentence for sentence in whole if not is_signature(sentence)]
            sentences += sequence
            uses += (
                Use(source.id, place, sentence.start, sentence.end, sentence is sequence[-1])
                for place, sentence in enumerate(sequence, position)
            )
            position += len(sequence) + SECTION_GAP
    return sentences, uses


def _cluster_texts(texts: Counter[str], key_of: dict[str, str], options: Options) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for text, count in texts.items():
        counts[key_of[text]] += count
    keys = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
    leaders = cluster(keys, options.similarity, drift_guard=options.drift_guard)
    leader_of = dict(zip(keys, leaders.tolist(), strict=True))
    return {text: leader_of[key] for text, key in key_of.items()}


def _numbered_by_frequency(clusters: list[int]) -> Indices:
    row = np.array(clusters, np.int64)
    return np.argsort(np.argsort(-np.bincount(row), kind="stable"))[row] + 1


def _standard_sentence(id: int, members: list[tuple[SequenceItem, Use]]) -> StandardSentence:
    uses_of = defaultdict(list)
    for sentence, use in members:
        uses_of[sentence.text].append(use)
    wordings_of = defaultdict(list)
    for text in sorted(uses_of, key=lambda text: (-len(uses_of[text]), len(text), text)):
        tokens = tokenize(text)
        wordings_of[form_keys(tokens)].append(Wording(text, slot_values(tokens), tuple(uses_of[text])))
    forms = [Form(keys, _typical_first(wordings)) for keys, wordings in wordings_of.items()]
    forms.sort(key=lambda form: -len(form.documents))
    sections = Counter(sentence.section for sentence, _ in members)
    headings = sum(sentence.is_heading for sentence, _ in members)
    return StandardSentence(
        id, tuple(forms), max(sorted(sections), key=sections.__getitem__), 2 * headings > len(members)
    )


def _typical_first(wordings: list[Wording]) -> tuple[Wording, ...]:
    """Where every use has its own date, counting whole wordings could put an odd deadline first."""
    uses: Counter[tuple[int, str]] = Counter()
    for wording in wordings:
        uses.update(dict.fromkeys(enumerate(wording.values), len(wording.uses)))
    return tuple(
        sorted(wordings, key=lambda wording: -prod(uses[slot] for slot in enumerate(wording.values)))
    )


def _with_strays(
    standard: dict[int, StandardSentence], texts: Counter[str], key_of: dict[str, str]
) -> dict[int, StandardSentence]:
    """A cluster holds only those who kept to it. How many did not is told by the sentences left out."""

    def frame(text: str) -> tuple[str, ...]:
        return *key_of[text].split(" ", 2)[:2], key_of[text].rpartition(" ")[2]

    kept = {wording.text for sentence in standard.values() for wording in sentence.wordings}
    strays = dict.fromkeys((frame(sentence.text) for sentence in standard.values()), 0)
    for text, uses in texts.items():
        if text not in kept and (its_frame := frame(text)) in strays:
            strays[its_frame] += uses
    return {id: replace(sentence, strays=strays[frame(sentence.text)]) for id, sentence in standard.items()}

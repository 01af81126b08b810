"""How often, where and in what manner the decision cites each section."""

from collections import Counter

import numpy as np

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, Columns, max_normalized, ranks
from chains.methods.ranker.encoded import EncodedDecision

_PLACES = (
    *("tenor", "facts", "opening", "closing", "opens_paragraph", "opens_item", "depth", "item_share"),
    *("error", "error_nearby", "below_error", "below_approval", "below_aside", "below_admission"),
    *("reported_nearby", "interpretation_nearby", "dispute_nearby", "rule", "authority"),
    *("costs", "admission", "disposal", "conviction"),
)

UNCITED_RANK = 99


def mention_features(encoded: EncodedDecision, sections: list[str]) -> Columns:
    decision, salience = encoded.decision, encoded.salience
    mentions, size = decision.mentions, len(sections)
    place = {section: row for row, section in enumerate(sections)}
    owner = np.array([place[mention.section] for mention in mentions], int)
    at = np.array([mention.sentence for mention in mentions], int)
    bracketed = np.array([mention.bracketed for mention in mentions], bool)
    commentary = np.array([mention.commentary for mention in mentions], bool)
    alone = np.array([1 / mention.group_size for mention in mentions])

    def total(values: Array) -> Array:
        return np.bincount(owner, values, size)

    def greatest(values: Array) -> Array:
        result = np.full(size, -1.0)
        np.maximum.at(result, owner, values)
        return result

    count = total(np.ones(len(owner)))

    def mean(values: Array) -> Array:
        return np.where(count > 0, total(values) / count.clip(1), -1)

    position = decision.sentence_features.column("position")[at]
    own_view = decision.sentence_features.column("reasons")[at] * (
        1 - decision.sentence_features.column("reported_nearby")[at]
    )
    paragraphs = np.bincount(np.unique(decision.paragraphs[at] * size + owner) % max(size, 1), minlength=size)
    salient = total(salience.mentions)
    key = total(max_normalized(salience.sentences)[at] ** 2)
    return {
        "mentions": count,
        "mention_share": count / max(len(owner), 1),
        "mentions_of_max": max_normalized(count),
        "paragraphs": paragraphs,
        "paragraph_share": paragraphs / (decision.paragraphs[-1] + 1),
        "in_running_text": total(~bracketed & ~commentary),
        "in_brackets": mean(bracketed),
        "in_commentary": total(commentary),
        "in_own_view": total(own_view),
        "own_view_of_max": max_normalized(total(own_view)),
        "alone": mean(alone),
        "leads_citation": mean(np.array([mention.place == 0 for mention in mentions])),
        "names_part": mean(np.array([len(mention.nodes) > 3 for mention in mentions])),
        "parts_named": _parts_named(encoded, sections),
        "first_position": 1 - greatest(1 - position),
        "last_position": greatest(position),
        "spread": greatest(position) + greatest(1 - position) - 1,
        "order_of_first_mention": np.where(count > 0, np.arange(size), -1),
        "salience": salient,
        "salience_of_max": max_normalized(salient),
        "salience_share": salient / (salient.sum() or 1),
        "salience_rank": np.where(count > 0, ranks(salient), UNCITED_RANK),
        "mean_salience": mean(salience.mentions),
        "best_salience": greatest(salience.mentions),
        "best_salience_of_max": greatest(max_normalized(salience.mentions)),
        "in_key_sentences": key,
        "key_sentences_of_max": max_normalized(key),
        "best_sentence": greatest(max_normalized(salience.sentences)[at]),
        "mean_sentence": mean(salience.sentences[at]),
        "centrality": mean(salience.centrality[at]),
        "best_centrality": greatest(max_normalized(salience.centrality)[at]),
        "sections_cited": np.count_nonzero(count),
        "sentences": len(decision.sentences),
    } | {f"in_{name}": mean(decision.sentence_features.column(name)[at]) for name in _PLACES}


def _parts_named(encoded: EncodedDecision, sections: list[str]) -> list[int]:
    parts = Counter(map(nodes.parent, encoded.cited))
    return [parts[section] for section in sections]

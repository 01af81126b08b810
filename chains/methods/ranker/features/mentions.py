"""How often, where and in what manner the decision cites each section."""

import numpy as np

from chains.methods.ranker.arrays import Array, Columns, group_maxima, max_normalized, ranks
from chains.methods.ranker.encoded import EncodedDecision

_PLACES = (
    *("tenor", "facts", "opening", "closing", "opens_paragraph", "opens_item", "depth", "item_share"),
    *("error", "error_nearby", "below_error", "below_approval", "below_aside", "below_admission"),
    *("reported_nearby", "interpretation_nearby", "dispute_nearby", "rule", "authority"),
    *("costs", "admission", "disposal", "conviction", "formula", "submission", "history"),
)

UNCITED_RANK = 99
COSTS_AS_SUBJECT = 0.25  # the share of the sentences that then speak of them


def mention_features(encoded: EncodedDecision, sections: list[str]) -> Columns:
    """The cited sections come first among `sections`, in the order of the decision's."""
    decision, salience, size = encoded.decision, encoded.salience, len(sections)
    mentions, owner = decision.mention_columns, decision.mention_sections
    at, layout = mentions.sentence, decision.sentence_features

    def total(values: Array) -> Array:
        return np.bincount(owner, values, size)

    def greatest(values: Array) -> Array:
        return group_maxima(owner, values, size, -1)

    count = total(np.ones(len(owner)))

    divisor, uncited = np.maximum(count, 1), count == 0

    def mean(values: Array) -> Array:
        return total(values) / divisor - uncited

    in_places = (owner == np.arange(size)[:, None]).astype(np.float32) @ layout.columns(_PLACES)[at]
    in_places = in_places.T / divisor - uncited
    position = layout.column("position")[at]
    first, last = 1 - greatest(1 - position), greatest(position)
    own_view = total((layout.column("reasons") * (1 - layout.column("reported_nearby")))[at])
    running_text = 1 - (mentions.bracketed | mentions.commentary)
    holding = layout.column("holding")[at]
    in_holding, argued = total(holding), total(holding * running_text)
    only_formula = ~uncited & (total(layout.column("formula")[at]) == count)
    about_costs = _about_costs(encoded)
    paragraphs = np.bincount(np.unique(decision.paragraphs[at] * size + owner) % max(size, 1), minlength=size)
    salient = total(salience.mentions)
    key = total(encoded.key_sentences[at] ** 2)
    return {
        "mentions": count,
        "mention_share": count / max(len(owner), 1),
        "mentions_of_max": max_normalized(count),
        "paragraphs": paragraphs,
        "paragraph_share": paragraphs / (decision.paragraphs[-1] + 1),
        "in_running_text": total(running_text),
        "in_brackets": mean(mentions.bracketed),
        "in_commentary": total(mentions.commentary),
        "in_own_view": own_view,
        "own_view_of_max": max_normalized(own_view),
        "in_holding": in_holding,
        "holding_of_max": max_normalized(in_holding),
        "argued": argued,
        "argued_of_max": max_normalized(argued),
        "routine_formula": only_formula * (1 - about_costs),
        "about_costs": about_costs,
        "alone": mean(1 / mentions.group_size),
        "leads_citation": mean(mentions.place == 0),
        "names_part": mean(np.array([len(mention.nodes) > 3 for mention in decision.mentions])),
        "parts_named": [len(encoded.cited_parts.get(section, ())) for section in sections],
        "first_position": first,
        "last_position": last,
        "spread": last - first,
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
        "best_sentence": greatest(encoded.key_sentences[at]),
        "mean_sentence": mean(salience.sentences[at]),
        "centrality": mean(salience.centrality[at]),
        "best_centrality": greatest(max_normalized(salience.centrality)[at]),
        "sections_cited": np.count_nonzero(count),
        "sentences": len(decision.sentences),
    } | {f"in_{name}": column for name, column in zip(_PLACES, in_places, strict=True)}


def _about_costs(encoded: EncodedDecision) -> float:
    """From 0 to 1: how far costs are the subject of the Gründe, closing formulae apart."""
    layout = encoded.decision.sentence_features
    argument = layout.column("reasons") * (1 - layout.column("formula"))
    return min(argument @ (layout.column("costs") > 0) / (argument.sum() or 1) / COSTS_AS_SUBJECT, 1)

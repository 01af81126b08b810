"""What speaks for each way of naming a norm: as it is, or by one of its parts."""

from functools import lru_cache

import numpy as np

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, Columns, group_maxima
from chains.methods.ranker.features.wording import part_wording_features
from chains.methods.ranker.retrieval import Retrieval

_LABELS = ("", "Abs.", "Satz", "Nr.")  # the first is that of a norm named as it is

SHARE_PRIOR = 0.25  # that a chain with a norm names a given part of it
TAKEN_PRIOR = 0.3  # that a cited part is in the chain
MENTION_SMOOTHING, NEIGHBOUR_SMOOTHING = 0.05, 0.02  # added to denominators
DEFAULT_YEAR = 2020


def part_features(retrieval: Retrieval, options: list[str], norms: list[str], family: Array) -> Columns:
    """`family` gives for each option the place of its parent among the norms."""
    label, is_first, depth = np.array(list(map(_form, options)), int).reshape(-1, 3).T
    features: Columns = {f"is_{name or 'whole'}": label == place for place, name in enumerate(_LABELS)}
    features |= {"is_first": is_first, "depth": depth}
    place = {node: row for row, node in enumerate(dict.fromkeys(options + norms))}
    above = np.array([place[norm] for norm in norms], int)[family]
    features |= _in_text(retrieval, place, above) | _in_chains(retrieval, list(place), above)
    features |= part_wording_features(retrieval, options, norms, family)
    features["parts_cited"] = np.bincount(family, features["mentions"] > 0)[family]
    whole = features["is_whole"]
    for name in ("salience_share", "chain_share", "neighbour_share", "wording_salient"):
        best = group_maxima(family[~whole], features[name][~whole], len(norms))
        features[f"{name}_behind_best_part"] = best[family] - features[name]
        features[f"{name}_of_whole"] = np.bincount(family, features[name] * whole)[family]
    return features


@lru_cache(maxsize=1 << 15)
def _form(option: str) -> tuple[int, bool, int]:
    label, _, number = nodes.last_step(option).partition(" ")
    return _LABELS.index(label) if label in _LABELS else -1, number == "1", option.count(nodes.STEP)


def _in_text(retrieval: Retrieval, place: dict[str, int], above: Array) -> Columns:
    """The options have the first places; `above` is the place of each one's parent."""
    encoded = retrieval.encoded
    mentions = encoded.decision.mentions
    pairs = [(place[node], at) for at, m in enumerate(mentions) for node in m.nodes if node in place]
    rows, at = np.array(pairs, int).reshape(-1, 2).T
    own, columns = slice(len(above)), encoded.decision.mention_columns
    weights = {
        "mention": np.ones(len(mentions)),
        "salience": encoded.salience.mentions,
        "key": encoded.key_sentences[columns.sentence] ** 3,
        "running_text": 1 - (columns.bracketed | columns.commentary),
    }
    totals = {name: np.bincount(rows, values[at], len(place)) for name, values in weights.items()}
    first = np.full(len(place), len(mentions))
    np.minimum.at(first, rows, at)
    return {
        f"{name}_share": total[own] / (total[above] + MENTION_SMOOTHING) for name, total in totals.items()
    } | {
        "mentions": totals["mention"][own],
        "salience": totals["salience"][own],
        "key": totals["key"][own],
        "parent_mentions": totals["mention"][above],
        "parent_prominence": np.array([encoded.prominence.get(node, 0) for node in place])[above],
        "named_first": (first[own] == first[above]) & (first[own] < len(mentions)),
        "sections_cited": len(encoded.decision.sections),
        "sentences": len(encoded.decision.sentences),
    }


def _in_chains(retrieval: Retrieval, wanted: list[str], above: Array) -> Columns:
    own = slice(len(above))
    holding, citing = retrieval.chains_with(wanted), retrieval.citations_of(wanted[own])
    time, chamber = (retrieval.context_weights[name].take(holding.columns) for name in ("time", "chamber"))

    def among_nearest(signal: str) -> Array:
        similarity = retrieval.similarity[signal].take(holding.columns)
        return holding.row_sums(np.square(np.square(similarity / (retrieval.best_similarity[signal] or 1))))

    def share(chains: Array, prior_strength: float) -> Array:
        return (chains[own] + SHARE_PRIOR * prior_strength) / (chains[above] + prior_strength)

    chains, nearest = holding.row_sums(), among_nearest("overall")
    offered, taken = citing.row_sums(), citing.row_sums(citing.values > 0)
    expected = citing.row_sums(np.abs(citing.values))
    return {
        "parent_chains": chains[above],
        "chain_share": share(chains, 1),
        "time_share": share(holding.row_sums(time), 1),
        "peer_share": share(holding.row_sums(time * chamber), 1),
        "neighbour_share": share(nearest, NEIGHBOUR_SMOOTHING),
        "title_share": share(among_nearest("title"), NEIGHBOUR_SMOOTHING),
        "parent_among_neighbours": nearest[above],
        "taken_when_cited": (taken + TAKEN_PRIOR) / (offered + 1),
        "taken_beyond_expectation": (taken + 1) / (expected + 1),
        "other_court": retrieval.encoded.decision.other_court,
        "era": ((retrieval.encoded.decision.metadata["year"] or DEFAULT_YEAR) - 2000) / 10,
    }

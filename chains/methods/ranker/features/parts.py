"""What speaks for each way of naming a norm: as it is, or by one of its parts."""

import numpy as np

from chains.methods.ranker import nodes
from chains.methods.ranker.arrays import Array, Columns, max_normalized
from chains.methods.ranker.features.wording import part_wording_features
from chains.methods.ranker.retrieval import Retrieval

_LABELS = ("", "Abs.", "Satz", "Nr.")  # the first is that of a norm named as it is

SHARE_PRIOR = 0.25  # that a chain with a norm names a given part of it
TAKEN_PRIOR = 0.3  # that a cited part is in the chain
MENTION_SMOOTHING, NEIGHBOUR_SMOOTHING = 0.05, 0.02  # added to denominators
DEFAULT_YEAR = 2020


def part_features(retrieval: Retrieval, options: list[str]) -> Columns:
    """The options of a norm are its siblings: they share a parent."""
    parents = [nodes.parent(option) for option in options]
    family = np.unique(parents, return_inverse=True)[1]
    steps = [nodes.last_step(option).partition(" ") for option in options]
    features: Columns = {f"is_{label or 'whole'}": [step[0] == label for step in steps] for label in _LABELS}
    features |= {
        "is_first": [step[2] == "1" for step in steps],
        "depth": [o.count(nodes.STEP) for o in options],
    }
    features |= _in_text(retrieval, options, parents) | _in_chains(retrieval, options, parents)
    features |= part_wording_features(retrieval, options, parents)
    features["parts_cited"] = np.bincount(family, features["mentions"] > 0)[family]
    whole = np.array(features["is_whole"], bool)
    for name in ("salience_share", "chain_share", "neighbour_share", "wording_salient"):
        best = np.zeros(len(options))
        np.maximum.at(best, family[~whole], features[name][~whole])
        features[f"{name}_behind_best_part"] = best[family] - features[name]
        features[f"{name}_of_whole"] = np.bincount(family, features[name] * whole)[family]
    return features


def _in_text(retrieval: Retrieval, options: list[str], parents: list[str]) -> Columns:
    encoded = retrieval.encoded
    place = {node: row for row, node in enumerate(dict.fromkeys(options + parents))}
    mentions = encoded.decision.mentions
    pairs = [(place[node], at) for at, m in enumerate(mentions) for node in m.nodes if node in place]
    rows, at = np.array(pairs, int).reshape(-1, 2).T
    own, above = (np.array([place[node] for node in named], int) for named in (options, parents))
    sentences = np.array([mention.sentence for mention in mentions], int)
    weights = {
        "mention": np.ones(len(mentions)),
        "salience": encoded.salience.mentions,
        "key": max_normalized(encoded.salience.sentences)[sentences] ** 3,
        "running_text": np.array([not (m.bracketed or m.commentary) for m in mentions], float),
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
        "parent_prominence": [encoded.prominence.get(parent, 0) for parent in parents],
        "named_first": (first[own] == first[above]) & (first[own] < len(mentions)),
        "sections_cited": sum(map(nodes.is_section, encoded.cited)),
        "sentences": len(encoded.decision.sentences),
    }


def _in_chains(retrieval: Retrieval, options: list[str], parents: list[str]) -> Columns:
    node_counts = retrieval.node_counts(options + parents)
    own, above = slice(len(options)), slice(len(options), None)

    def share(weighting: str, prior_strength: float) -> Array:
        chains = node_counts["chains", weighting]
        return (chains[own] + SHARE_PRIOR * prior_strength) / (chains[above] + prior_strength)

    offered, taken, expected = (node_counts[entry, "all"][own] for entry in ("offered", "taken", "expected"))
    return {
        "parent_chains": node_counts["chains", "all"][above],
        "chain_share": share("all", 1),
        "time_share": share("time", 1),
        "peer_share": share("peers", 1),
        "neighbour_share": share("near_overall", NEIGHBOUR_SMOOTHING),
        "title_share": share("near_title", NEIGHBOUR_SMOOTHING),
        "parent_among_neighbours": node_counts["chains", "near_overall"][above],
        "taken_when_cited": (taken + TAKEN_PRIOR) / (offered + 1),
        "taken_beyond_expectation": (taken + 1) / (expected + 1),
        "other_court": retrieval.encoded.decision.other_court,
        "era": ((retrieval.encoded.decision.metadata["year"] or DEFAULT_YEAR) - 2000) / 10,
    }

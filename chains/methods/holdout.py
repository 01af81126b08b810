"""Which decisions are kept from training so that a model can be tested on them."""

from collections.abc import Sequence

from chains.methods.fingerprints import Fingerprint, FingerprintIndex

HELD_OUT_SHARE = 0.2
MAX_HELD_OUT = 500  # enough to tell models apart; more would only be missed in training
BUCKETS = 1_000_003


def held_out(fingerprints: Sequence[Fingerprint]) -> dict[int, int]:
    """Positions to hold out, each with the first of its group. Fingerprints are given oldest first.

    The split goes by a decision's own hashes, so it is stable as the corpus grows. Its other files, its
    reference entry and parallel decisions are one group with it, or they would leak its chain.
    """
    groups = [
        group
        for group in _duplicate_groups(fingerprints)
        if any(fingerprints[member].sentences for member in group)
    ]
    ordered = sorted((_split_value(fingerprints[group[0]]), group) for group in groups)
    return {
        member: group[0]
        for value, group in ordered[:MAX_HELD_OUT]
        if value < HELD_OUT_SHARE
        for member in group
    }


def _split_value(fingerprint: Fingerprint) -> float:
    return (fingerprint.decision_id or sum(fingerprint.sentences)) % BUCKETS / BUCKETS


def _duplicate_groups(fingerprints: Sequence[Fingerprint]) -> list[list[int]]:
    from networkx.utils import UnionFind

    earlier, joined = FingerprintIndex(), UnionFind()
    for position, fingerprint in enumerate(fingerprints):
        joined.union(position, *earlier.matches(fingerprint))
        earlier.add(fingerprint)
    return [sorted(group) for group in joined.to_sets()]

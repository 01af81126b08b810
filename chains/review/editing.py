"""What an editor can do to a chain. The finer norm wins: none stands beside its parent. No Django."""

from collections.abc import Iterable

from corpus.norms.norm import Norm, without_parents

Norms = tuple[Norm, ...]


def added(chain: Norms, norms: Iterable[Norm]) -> Norms:
    """A norm takes its parent's place, or else its place by number within its law."""
    result = list(chain)
    for norm in norms:
        if norm not in result:
            result.insert(_place(result, norm), norm)
    return without_parents(result)


def _place(chain: list[Norm], norm: Norm) -> int:
    same_law = [index for index, other in enumerate(chain) if other.law == norm.law]
    if parents := [index for index in same_law if chain[index].covers(norm)]:
        return parents[0]
    if before := [index for index in same_law if chain[index].sort_key() < norm.sort_key()]:
        return max(before, key=lambda index: chain[index].sort_key()) + 1
    return same_law[0] if same_law else len(chain)


def without(chain: Norms, norms: Iterable[Norm]) -> Norms:
    unwanted = set(norms)
    return tuple(norm for norm in chain if norm not in unwanted)


def replaced(chain: Norms, old: Norm, new: Iterable[Norm]) -> Norms:
    index = chain.index(old)
    return without_parents([*chain[:index], *new, *chain[index + 1 :]])


def coarsened(chain: Norms, norm: Norm) -> Norms:
    """The parent takes in the norm's siblings too, as it could not stand beside them."""
    parent = norm.coarser()
    return without_parents(parent if other == norm or parent.covers(other) else other for other in chain)


def moved(chain: Norms, norm: Norm, steps: int) -> Norms:
    others = [other for other in chain if other != norm]
    others.insert(max(chain.index(norm) + steps, 0), norm)
    return tuple(others)

"""Norms that were stored, or that a model learned, under a name that is now read differently."""

from collections.abc import Iterable
from functools import lru_cache

from corpus.norms.land_context import chain_with_lands
from corpus.norms.norm import Norm
from corpus.norms.notation import parse_chain


def as_read_today(norm: Norm, court: str = "", cited: Iterable[Norm] = ()) -> Norm:
    """The norm that its text now gives, in a decision of this court that cites these norms."""
    return chain_as_read_today([norm], court, cited)[0]


def chain_as_read_today(
    chain: Iterable[Norm], court: str = "", cited: Iterable[Norm] = ()
) -> tuple[Norm, ...]:
    """Each norm once. One that lacked a comma, "§ 42 § 44", becomes two."""
    return chain_with_lands((read for norm in chain for read in _reread(norm)), court, cited)


@lru_cache(maxsize=20_000)
def _reread(norm: Norm) -> tuple[Norm, ...]:
    """A norm stays as it is unless its whole text is understood."""
    read = parse_chain(norm.text)
    is_understood = all(
        each.law and (norm.unparsed or (bool(each.path), each.version) == (bool(norm.path), norm.version))
        for each in read
    )
    return read if read and is_understood else (norm,)

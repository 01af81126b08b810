"""Norms that were stored, or that a model learned, under a name that is now read differently."""

from collections.abc import Iterable
from functools import lru_cache

from corpus.norms.land_context import chain_with_lands
from corpus.norms.norm import Norm
from corpus.norms.notation import parse_chain


def as_read_today(norm: Norm, court: str = "", cited: Iterable[Norm] = ()) -> Norm:
    """The norm that its text now gives, in a decision of this court that cites these norms."""
    return chain_with_lands([_reread(norm)], court, cited)[0]


@lru_cache(maxsize=20_000)
def _reread(norm: Norm) -> Norm:
    """What would now read as several norms or as none stays as it is, and so does an odd name of a law."""
    read = parse_chain(norm.text)
    if len(read) != 1 or not read[0].law:
        return norm
    is_same_kind = bool(read[0].path) == bool(norm.path) and read[0].version == norm.version
    return read[0] if is_same_kind or norm.unparsed else norm

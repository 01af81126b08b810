"""Tells the norms in what an editor typed or pasted from the words around them. No Django."""

from textwrap import shorten
from typing import NamedTuple

from chains.review.editing import Norms
from corpus.norms.citations import find_citations
from corpus.norms.norm import Norm
from corpus.norms.notation import parse_chain

LONGEST_QUOTE = 160  # characters of what was left out


class Entered(NamedTuple):
    norms: Norms
    left_out: tuple[str, ...] = ()


def read_entered(text: str, *, is_pasted: bool = False) -> Entered:
    """One typed entry is meant as it stands, even if it is no norm. Of an e-mail, only the norms are."""
    entries = parse_chain(text)
    is_chain = any(entry.path for entry in entries) and not any(entry.unparsed for entry in entries)
    if is_chain or (len(entries) == 1 and not is_pasted):
        return Entered(entries)
    norms, prose, in_prose = list[Norm](), list[str](), _cited(text)
    for entry in entries:
        if entry.path:
            norms.append(entry)
        elif cited := _cited(entry.text):
            norms += cited
        elif not entry.text.startswith(("§", "Art.")):
            prose.append(entry.text)
        elif not any(norm.place == entry.text for norm in in_prose):  # of a by-law, say
            norms.append(entry)
    left_out = (shorten(" / ".join(prose), LONGEST_QUOTE, placeholder=" …"),) if prose else ()
    return Entered(tuple(dict.fromkeys([*norms, *in_prose])), left_out)


def _cited(text: str) -> list[Norm]:
    citations = find_citations(text, implicit_laws=False)
    return [norm for citation in citations for norm in citation.norms if norm.law]

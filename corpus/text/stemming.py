"""The stem of a German word, the same for search and for the models."""

import re
import unicodedata

from Stemmer import Stemmer

_SILENT = re.compile(r"[\u0300-\u036f\xad]")
_snowball = Stemmer("german", 0).stemWord  # without its own cache, which threads could not share


def folded(text: str) -> str:
    """Without case, accents and soft hyphens."""
    return _SILENT.sub("", unicodedata.normalize("NFKD", text).casefold())


def stem(word: str) -> str:
    return _snowball(folded(word))

"""The database's own full-text index, behind one interface: FTS5 on SQLite, tsvector on PostgreSQL."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from django.db import connection

from chains.search.words import Term
from corpus.jobs.tasks import task
from corpus.models import Job

IS_SQLITE = connection.vendor == "sqlite"
ALL = 10**9


class FullTextTable:
    """Each document's stems, in their order and with spaces between them."""

    OR: str

    def __init__(self, name: str) -> None:
        self.name = name

    def put(self, stems: Mapping[int, str]) -> None:
        raise NotImplementedError

    def remove(self, keys: Sequence[int]) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        _run(f"DELETE FROM {self.name}")

    def having_all(self, terms: Sequence[Term]) -> list[str]:
        """Sets of keys: a document has every term if it is in each of them."""
        return self.having_each(terms)

    def having_any(self, terms: Sequence[Term]) -> str:
        either = self.OR.join(f"({self._query(term)})" for term in terms)
        return self._sets([either], ALL)[0] if terms else ""

    def having_each(self, terms: Sequence[Term], most: int = ALL) -> list[str]:
        """A set of keys for each term."""
        return self._sets([self._query(term) for term in terms], most)

    def _sets(self, queries: Sequence[str], most: int) -> list[str]:
        """Each as numbers with commas between them, which is much quicker than a row for each key."""
        columns = ", ".join([self._matching(most)] * len(queries))
        return [keys or "" for keys in _run(f"SELECT {columns}", queries)[0]] if queries else []

    def _matching(self, most: int) -> str:
        raise NotImplementedError

    def _query(self, term: Term) -> str:
        raise NotImplementedError


class Fts5Table(FullTextTable):
    OR = " OR "

    def put(self, stems: Mapping[int, str]) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT OR REPLACE INTO {self.name} (rowid, words) VALUES (%s, %s)",
                list(stems.items()),
            )

    def remove(self, keys: Sequence[int]) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(f"DELETE FROM {self.name} WHERE rowid = %s", [(key,) for key in keys])

    def having_all(self, terms: Sequence[Term]) -> list[str]:
        return self._sets([" ".join(map(self._query, terms))] if terms else [], ALL)

    def _matching(self, most: int) -> str:
        rows = f"SELECT rowid AS id FROM {self.name} WHERE {self.name} MATCH %s LIMIT {most}"
        return f"(SELECT {joined('id')} FROM ({rows}))"

    def _query(self, term: Term) -> str:
        return f'"{" ".join(term.stems)}"' + "*" * term.is_prefix


class TsVectorTable(FullTextTable):
    OR = " | "
    MOST_WORDS = 16_383  # that a tsvector can number
    MOST_REPEATS = 255  # positions that it keeps of one word
    OVERLAP = 100  # words, so that no phrase is cut
    PAIR_DIGITS = 6  # longer numbers are rare enough by themselves

    def put(self, stems: Mapping[int, str]) -> None:
        self.remove(list(stems))
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {self.name} (document_id, words) VALUES (%s, to_tsvector('simple', %s))",
                [(key, row) for key, words in stems.items() for row in self._rows(words.split())],
            )

    def _rows(self, words: list[str]) -> list[str]:
        """A long text is halved until each part keeps all its positions."""
        if len(words) <= self.MOST_WORDS and max(Counter(words).values(), default=0) <= self.MOST_REPEATS:
            return [" ".join([*words, *self._pairs(words)])]
        middle = len(words) // 2
        return self._rows(words[: middle + self.OVERLAP]) + self._rows(words[middle:])

    def _pairs(self, words: Sequence[str]) -> set[str]:
        """Two numbers in a row, as one word more.

        The index has no positions, so a phrase is looked for in every text that has its words. Without
        these, that is a large share of all texts for "1 StR 2/20".
        """
        return {
            f"n{first}n{second}"
            for first, second in pairwise(words)
            if first.isdigit() and second.isdigit() and len(first + second) <= self.PAIR_DIGITS
        }

    def remove(self, keys: Sequence[int]) -> None:
        _run(f"DELETE FROM {self.name} WHERE document_id = ANY(%s)", [list(keys)])

    def _matching(self, most: int) -> str:
        return f"{self.name}_matching(to_tsquery('simple', %s), {most})"

    def _query(self, term: Term) -> str:
        return " & ".join([" <-> ".join(term.stems) + ":*" * term.is_prefix, *self._pairs(term.stems)])


@task("secure-delete-index")
def secure_delete(job: Job) -> None:
    """PostgreSQL's index keeps a word for ever, even when no row has it. (A purge merges SQLite's itself.)"""
    at_leisure = "" if connection.in_atomic_block else "CONCURRENTLY"
    for table in (TEXTS, GISTS):
        _run(f"REINDEX INDEX {at_leisure} {table.name}_words")


def joined(column: str) -> str:
    """SQL for a group's numbers with commas between them."""
    return f"group_concat({column})" if IS_SQLITE else f"string_agg({column}::text, ',')"


def _run(sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


_Table = Fts5Table if IS_SQLITE else TsVectorTable
TEXTS = _Table("search_text")  # every word, and the cited norms
GISTS = _Table("search_gist")  # what a document is about: docket number, title, headnote and topics

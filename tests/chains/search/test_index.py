from io import StringIO

from django.core.management import call_command
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from chains.search import index
from chains.search.models import Entry
from chains.search.snippets import places_of_terms, snippet
from chains.search.words import terms_in
from corpus.ingest import corrections
from corpus.models import Job
from corpus.trash import deletion


def test_a_correction_changes_what_is_found(decide, found):
    document = decide("one", "Die Kautoin folgt aus § 515 BGB.", "§ 1 ZPO")
    corrections.correct_text(document, 0, 7, len(document.content.text), "Die Kaution folgt aus § 551 BGB.")
    assert found("Kautoin") == found("§ 515 BGB") == []
    assert found("Kaution § 551 BGB § 1 ZPO", status="printed") == ["one"]


def test_a_decision_that_becomes_a_contract_has_no_chain(decide, found):
    document = decide("one", chain="§ 1 ZPO", court="AG Alt")
    document.kind, document.court = "contract", "AG Neu"
    corrections.correct_metadata(document, ["kind", "court"])
    assert found("§ 1 ZPO") == []
    assert found(kind="contract", court="AG Neu", status="none") == ["one"]


def test_a_rebuilt_index_finds_the_same(decide, found):
    decide("one", "Die Kaution folgt aus § 551 BGB.", "§ 1 ZPO")
    decide("two", "", "§ 1 ZPO", title="Kaution")
    index.rebuild()
    assert found("Kaution § 1 ZPO", status="printed") == ["two", "one"]
    assert found("§ 551 BGB") == ["one"]


def test_a_purged_documents_words_leave_the_index(transactional_db, decide, found, editor, run_jobs):
    def stored():
        """The index's own bytes, which outlast its rows."""
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("SELECT block FROM search_text_data UNION SELECT block FROM search_gist_data")
            else:
                cursor.execute("SELECT gin_clean_pending_list('search_text_words'); CHECKPOINT")
                cursor.execute("SELECT pg_read_binary_file(pg_relation_filepath('search_text_words'))")
            return b"".join(bytes(block) for (block,) in cursor.fetchall())

    decide("kept")
    document = decide("gone", "Es geht um Xanthippsgold.", title="Xanthippsgold")
    Job.objects.all().delete()
    assert b"anthippsgold" in stored()
    deletion.delete(document, editor)
    deletion.purge_now(document, editor)
    run_jobs()
    assert b"anthippsgold" not in stored()
    assert found("Klage") == ["kept"]


@given(st.text("aäbß1 2.-\n(", max_size=600), st.text('aäb12 "*', min_size=1, max_size=6))
def test_a_snippet_is_a_stretch_of_the_text(text, typed):
    if found := snippet(text, places_of_terms(text, terms_in(typed))):
        assert found.text.removeprefix("…").removesuffix(" …") in text
        assert any(is_match for _, is_match in found.pieces)


def test_the_command_makes_the_index_anew(decide, found):
    decide("a", "Die Kaution ist verjährt.", "§ 548 BGB")
    Entry.objects.all().delete()
    call_command("reindex", stdout=(output := StringIO()))
    assert output.getvalue() == "Documents in the index: 1.\n"
    assert found("§ 548 BGB Kaution") == ["a"]

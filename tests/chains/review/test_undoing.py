"""Undoing an approval, and two approvals at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from chains.models import Chain, Review
from chains.review import reviewing
from chains.review.drafts import WorkingCopy
from chains.search.models import ChainNorm, Entry
from corpus.models import AuditEntry
from corpus.norms.notation import parse_chain


def standing(document):
    chain = Chain.objects.values("state", "origin", "gold", "rejected", "disagreement").get(pk=document.pk)
    indexed = set(ChainNorm.objects.filter(document=document.pk).values_list("text", flat=True))
    return chain, indexed, Entry.objects.get(pk=document.pk).status


def undo(user, document, review=None):
    review = review or Review.objects.filter(chain=document.pk, action="approved").last()
    url = reverse("chains:undo-approval", args=[document.pk])
    return user.client.post(url, {"review": review.pk}, headers={"HX-Request": "true"})


@pytest.mark.parametrize("earlier", ["suggested", "printed", "approve", "second-look"])
def test_undoing_an_approval_restores_the_chain_and_keeps_the_work(editor, colleague, decide, tab, earlier):
    document = decide(chain="§ 263 Abs. 1 StGB, § 9 BeurkG") if earlier == "printed" else decide()
    if earlier in ("approve", "second-look"):
        tab(colleague, document).conclude(earlier)
    page = tab(editor, document)
    page.edit("add", typed="§ 823 BGB")
    page.edit("remove", norm="§ 263 Abs. 1 StGB")
    page.note, work, before = "Unsicher", page.norms, standing(document)
    page.conclude()
    assert parse_chain("§ 263 Abs. 1 StGB")[0] in Chain.objects.get().rejected
    assert undo(editor, document)["HX-Redirect"] == document.get_absolute_url()
    assert standing(document) == before
    assert (page.reload().norms, page.note) == (work, "Unsicher")
    assert "Approved, then undone erika" in page.text
    assert list(AuditEntry.objects.filter(user=editor).order_by("pk").values_list("action", flat=True)) == [
        "approved",
        "undone",
    ]
    assert editor.client.get("/").context["today"] == 0
    assert page.conclude().status_code == 200


@pytest.mark.parametrize(("action", "others"), [("approve", 1), ("approve", 0), ("approve-and-stay", 0)])
def test_the_page_after_any_approval_offers_to_undo_it(editor, decide, tab, action, others):
    document, *_ = (decide() for _ in range(1 + others))
    url = tab(editor, document).conclude(action).get("HX-Redirect", document.get_absolute_url())
    text = editor.client.get(url).text
    assert f"Approved: {document}" in text
    assert reverse("chains:undo-approval", args=[document.pk]) in text


def test_no_one_undoes_a_colleagues_approval_or_one_that_was_built_on(editor, colleague, decide, tab):
    document = decide()
    tab(editor, document).conclude()
    first = Review.objects.get()
    assert undo(colleague, document).status_code == 422
    tab(colleague, document).conclude()
    assert undo(editor, document, first).status_code == 422
    assert not Review.objects.filter(action="undone").exists()


def test_a_request_that_is_sent_twice_counts_once(editor, decide, tab):
    page = tab(editor, document := decide())
    page.conclude()
    page.reload().edit("add", typed="§ 1 BGB")
    assert [page.conclude().status_code for _ in range(2)] == [200, 200]
    last = Review.objects.last()
    assert [undo(editor, document, last).status_code for _ in range(2)] == [200, 200]
    assert list(Review.objects.order_by("pk").values_list("action", flat=True)) == ["approved", "undone"]


def test_a_page_that_showed_the_undone_approval_cannot_approve_it_unawares(editor, colleague, decide, tab):
    tab(editor, document := decide()).conclude()
    page = tab(colleague, document)
    undo(editor, document)
    assert page.conclude().status_code == 409
    assert "erika undid an approval" in page.text


@pytest.mark.django_db(transaction=True)
def test_of_two_simultaneous_approvals_exactly_one_counts(editor, colleague, decide):
    documents, start = [decide() for _ in range(5)], Barrier(2, timeout=30)

    def approve_all(user, norms):
        won = set()
        try:
            for document in documents:
                chain = reviewing.chain_for(user, document.pk)
                start.wait()  # both have read the same revision
                with suppress(reviewing.Conflict):
                    reviewing.approve(chain, user, WorkingCopy(chain.revision, parse_chain(norms)))
                    won.add(document.pk)
        finally:
            connection.close()
        return won

    with ThreadPoolExecutor(2) as pool:
        mine, theirs = pool.map(approve_all, [editor, colleague], ["§ 1 BGB", "§ 2 ZPO"])
    assert (len(mine) + len(theirs), AuditEntry.objects.filter(action="approved").count()) == (5, 5)
    for chain in Chain.objects.all():
        winner, norm = (editor, "§ 1 BGB") if chain.pk in mine else (colleague, "§ 2 ZPO")
        assert (chain.revision, chain.gold, chain.reviews.get().user) == (1, parse_chain(norm), winner)
        assert {text for text in standing(chain)[1] if "§" in text} == {norm}

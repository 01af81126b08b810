"""Every route, asked with GET and POST by every kind of person. A route that is not listed here fails."""

import itertools
import json
import random
import re

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from chains.training.models import Version
from corpus.ingest import uploads
from corpus.ingest.intake import ingest
from corpus.models import Collection
from corpus.passages import curating
from corpus.passages.models import Passage
from corpus.passages.runs import mine_collection
from corpus.reading.sources import Source
from corpus.trash import deletion
from juver.api.models import Token
from tests.corpus.reading.paged.paper import typed_pdf

RANKS = ["anonymous", "reader", "editor", "admin"]

# For the least role that may read and the least that may write: each route, with what its address names.
ROUTES = {
    ("anonymous", "anonymous"): "accounts:login  accounts:logout  accounts:first(word)  api:api-root",
    ("reader", "reader"): """
        accounts:check
        home  accounts:me  api-tokens  api-revoke(token)  api-description  api:openapi-json
        corpus:collection(collection)  corpus:job(job)  corpus:document(document)  corpus:original(document)
        corpus:picture(paged,page)  statutes:list  statutes:wording
        chains:queue  chains:review(document)  chains:evidence(document)  chains:choices(document)
        records:choices  records:links(document)  api:record(document)
        search:search  search:norm  search:similar(document)  export:search  export:document(document)
        api:collections  api:document(document)  api:suggestion(document)  api:suggest  api:search
        api:export  api:export_document(document)
        passages:list(collection)  passages:statistics(collection)  passages:passage(collection,passage)
        passages:download(collection,passage)  passages:sentence(collection,sentence)
        passages:edge(collection,sentence,sentence)  passages:propositions(collection)
        deviations:list(collection)  deviations:document(document)  deviations:docx(document)
        deviations:csv(document)  api:passages(collection)  api:deviations(document)  api:check(collection)
        deviations:choose(document)  deviations:comparison(document,paged)  api:compare_with_template
        deviations:comparison-docx(document,paged)
    """,
    ("reader", "editor"): "corpus:collections  corpus:details(document)  passages:clause(collection,clause)",
    ("editor", "editor"): """
        corpus:sample  corpus:collection-settings(collection)  corpus:uploads(collection)
        corpus:unsure(collection)
        corpus:paste(collection)  corpus:failures(upload)  corpus:retry(upload)  corpus:dismiss(upload)
        corpus:correct(document)  corpus:trash
        corpus:delete-document(document)  corpus:delete-collection(collection)
        corpus:restore-document(deleted_document)  corpus:restore-collection(deleted_collection)
        corpus:purge-document(deleted_document)  corpus:purge-collection(deleted_collection)
        chains:next  chains:assign  chains:edit(document)  chains:conclude(document)
        chains:undo-approval(document)  chains:presence(document)
        training:overview  training:train(method)  training:evaluation  training:evaluate  training:backlog
        training:habits  training:write-habit  training:decide-habit
        passages:mine(collection)  passages:merge(collection)  passages:change(collection,passage)
        passages:reference(collection,sentence)  passages:new-clause(collection)
        passages:delete-clause(collection,clause)  deviations:assess(document)
        deviations:template(document)  api:use_as_template(document)
        api:upload(collection)  api:upload_status(upload)  api:approve(document)
    """,
    ("admin", "admin"): """
        accounts:people  accounts:person(person)  accounts:members(collection)  accounts:audit
        records:settings  records:vocabulary(list)  training:preferences
        training:schedule  training:activate-starter  training:activate(version)  statutes:upload
    """,
}
UNRESTRICTED = {"word", "list", "token", "method", "person", "version"}  # all else is restricted

# Everything in the collection bears this word and this markup.
SECRET, MARKUP = "Zwiebelfisch", '"><b id=injected>'
QUERY = {"q": "§ 823 BGB", "norm": "§ 823 BGB", "typed": "823", "format": "jsonl"}
BODY = {"text": "Er haftet nach § 823 BGB.", "revision": 0, "chain": "§ 823 BGB"}


def listed():
    for roles, entries in ROUTES.items():
        for entry in entries.split():
            name, *subjects = re.findall(r"[^(),]+", entry)
            yield name, subjects, dict(zip(("get", "post"), roles, strict=True))


def names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from names(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}"


def own_sentences(seed):
    """Without them, mining would take the documents for copies of one."""
    draw = random.Random(seed)
    words = ("".join(draw.choices("aeioulmnrst", k=8)) for _ in itertools.count())
    return [" ".join(itertools.islice(words, 8)).capitalize() + "." for _ in range(4)]


@pytest.fixture
def subjects(collection, editor, store, run_jobs):
    marked = f"{SECRET} {MARKUP}"
    Collection.objects.update(name=marked)
    text = f"Gründe\nDer {marked} haftet nach § 823 Abs. 1 BGB. Die Revision des {marked} wird verworfen."
    fields = dict.fromkeys(["id", "court", "title", "headnote"], marked)
    rows = [
        fields
        | {"docket": f"{marked} {n}", "text": "\n".join([text, *own_sentences(n)]), "chain": "§ 823 BGB"}
        for n in range(6)
    ]
    file = ContentFile("\n".join([*map(json.dumps, rows), "broken"]).encode(), f"{marked}.jsonl")
    (upload,) = uploads.receive(collection, [file], editor)
    run_jobs()
    document, deleted, *_ = collection.documents.order_by("pk")
    ingest([Source(f"{marked}.pdf", typed_pdf(f"Der {SECRET} haftet."))], collection, pytest.fail)
    editor.client.post(reverse("passages:new-clause", args=[collection.pk]), {"name": marked, "text": text})
    mine_collection(collection)
    passage = Passage.objects.first()
    curating.rename(passage, marked)
    run_jobs()
    gone = Collection.objects.create(name=f"{marked} gone", restricted=True)
    gone.members.set(collection.members.all())
    for item in (deleted, gone):
        deletion.delete(item, editor)
    return {
        "collection": collection.pk,
        "document": document.pk,
        "paged": collection.documents.latest("pk").pk,
        "page": 1,
        "upload": upload.pk,
        "job": upload.job_id,
        "deleted_document": deleted.pk,
        "deleted_collection": gone.pk,
        "person": editor.pk,
        "version": Version.objects.create(method="rules", validation=Version.Validation.WORSE).pk,
        "passage": passage.key,
        "sentence": passage.graph.main_path()[0].id,
        "clause": collection.house_clauses.get().pk,
        "method": "rules",
        "word": "word",
        "list": "keywords",
    }


def ask(user, secret, method, name, arguments):
    """As a new visit that changes nothing for the next."""
    client, url = Client(), reverse(name, args=arguments)
    with transaction.atomic():
        if user:
            client.force_login(user)
        if name.startswith("api:") and secret:
            client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
        if method == "get":
            response = client.get(url, QUERY | ({"format": "svg"} if name == "passages:download" else {}))
        elif name.startswith("api:") and name != "api:upload":
            response = client.post(url, BODY, content_type="application/json")
        else:
            response = client.post(url, {"files": ContentFile(b"Text", "a.txt")})
        content = response.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    return response, content


def faults(response, content, *, role, needed, is_shut_out):
    status, is_sent_to_login = response.status_code, "/accounts/login/" in response.get("Location", "")
    if status == 405 or needed == "anonymous":
        pass
    elif role == "anonymous":
        if status != 401 and not is_sent_to_login:
            yield "lets in a stranger"
    elif RANKS.index(role) < RANKS.index(needed):
        if status != 403:
            yield "ignores the role"
    elif is_shut_out:
        if status != 404:
            yield "ignores the restriction"
    elif status in (401, 403, 404) or status >= 500 or is_sent_to_login:
        yield "refuses one who may"
    if MARKUP in content and response["Content-Type"].startswith(("text/html", "image/svg")):
        yield "lets markup through"


def test_every_route_is_listed():
    assert sorted(set(names(get_resolver().url_patterns)) ^ {name for name, _, _ in listed()}) == []


def test_every_route_admits_those_who_may_and_no_one_else(subjects, reader, editor, outsider, admin):
    found = []
    for user in (None, reader, editor, outsider, admin):
        secret = user and Token.issue(user, "walk")
        known = subjects | {"token": user.tokens.get().pk if user else 1}
        for name, its_subjects, roles in listed():
            for method, needed in roles.items():
                response, content = ask(user, secret, method, name, [known[key] for key in its_subjects])
                is_shut_out = user == outsider and bool(set(its_subjects) - UNRESTRICTED)
                role = user.role if user else "anonymous"
                its = list(faults(response, content, role=role, needed=needed, is_shut_out=is_shut_out))
                if user in (None, outsider) and SECRET.lower() in content.lower():
                    its.append("leaks")
                if "no-store" not in response.get("Cache-Control", "no-store"):
                    its.append("may be cached")
                found += [f"{user} {method} {name}: {fault} ({response.status_code})" for fault in its]
    assert found == []

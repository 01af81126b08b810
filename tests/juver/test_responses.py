import errno
import logging
import re

import pytest
from django.conf import settings
from django.core.files.base import ContentFile
from django.test import Client
from django.urls import reverse

from corpus.models import Upload
from corpus.storage.files import stored_names
from juver.logs import DiscreetFormatter

HTMX = {"HX-Request": "true"}


def test_pages_allow_nothing_inline_or_foreign_and_are_not_cached(editor):
    headers = editor.client.get("/").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_no_template_holds_what_the_policy_would_block():
    inline = re.compile(
        r"""<style|\sstyle=|\son[a-z]+=|\shx-on|<script(?![^>]*(src=|type="application/json))"""
    )
    templates = (settings.ASSETS / "templates").rglob("*.html")
    assert [path.name for path in templates if inline.search(path.read_text())] == []


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_script_that_lost_its_login_is_told_so(db, method):
    client = Client(enforce_csrf_checks=True)
    assert getattr(client, method)(reverse("corpus:collections"), headers=HTMX).status_code == 401


def test_a_form_without_its_token_is_refused_in_plain_words(editor):
    client = Client(enforce_csrf_checks=True)
    client.force_login(editor)
    response = client.post(reverse("corpus:collections"), {"name": "New"})
    assert response.status_code == 403
    assert "form has expired" in response.text


@pytest.mark.parametrize(
    ("path", "status", "words"), [("/nowhere/", 404, "does not exist"), ("/trash/", 403, "role")]
)
def test_an_error_page_names_the_cause_and_keeps_the_navigation(reader, path, status, words):
    response = reader.client.get(path)
    assert response.status_code == status
    assert words in response.text
    assert "Log out" in response.text


def test_a_foreign_host_name_is_refused(editor):
    assert editor.client.get("/", headers={"Host": "other.invalid"}).status_code == 400


@pytest.mark.parametrize(
    ("code", "status", "words"), [(errno.ENOSPC, 507, "disk is full"), (errno.EIO, 500, "log")]
)
def test_an_upload_that_cannot_be_written_says_so_and_leaves_nothing(
    editor, collection, monkeypatch, code, status, words
):
    def fail(_):
        raise OSError(code, "")

    monkeypatch.setattr("os.fsync", fail)
    editor.client.raise_request_exception = False
    before, file = set(stored_names()), ContentFile(b"Written nowhere else.", "a.txt")
    response = editor.client.post(
        reverse("corpus:uploads", args=[collection.pk]), {"files": file}, headers=HTMX
    )
    assert (response.status_code, response["Content-Type"]) == (status, "text/plain; charset=utf-8")
    assert words in response.text
    assert set(stored_names()) == before
    assert not Upload.objects.exists()


def test_the_log_has_the_kind_and_place_of_an_error_but_not_its_words(editor, monkeypatch, caplog):
    text = "Mandantengeheimnis"

    def fail(*_):
        try:
            int(text)
        except ValueError as error:
            raise KeyError(text) from error

    monkeypatch.setattr("corpus.views.trash.page_of", fail)
    editor.client.raise_request_exception = False
    caplog.handler.setFormatter(DiscreetFormatter())
    with caplog.at_level(logging.WARNING):
        assert editor.client.get("/trash/", {"q": text}).status_code == 500
    assert re.search(r"(?s)in fail.*ValueError.*KeyError", caplog.text)
    assert text not in caplog.text

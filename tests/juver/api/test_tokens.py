import re

from django.test import Client

from corpus.models import AuditEntry
from juver.api.models import Token


def status_with(secret):
    return Client().get("/api/collections", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_once_stored_as_a_digest_and_works_until_revoked(editor, colleague):
    secret = editor.client.post("/accounts/tokens/", {"name": "Redaktionssystem"}).context["secret"]
    token = Token.objects.get()
    assert secret not in editor.client.get("/accounts/tokens/").text + str(Token.objects.values().get())
    assert colleague.client.post(f"/accounts/tokens/{token.pk}/revoke/").status_code == 404
    assert status_with(secret) == 200
    editor.client.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert status_with(secret) == 401
    assert AuditEntry.objects.filter(action="rights", user=editor).count() == 2


def test_the_token_of_someone_who_may_not_log_in_is_refused(editor):
    secret = Token.issue(editor, "old")
    editor.is_active = False
    editor.save()
    assert status_with(secret) == 401


def test_a_session_is_no_token(editor):
    response = editor.client.get("/api/search")
    assert response.status_code == 401
    assert "Bearer" in response.json()["detail"]


def test_the_description_is_behind_the_login_and_from_our_own_origin(client, reader):
    assert client.get("/api/").status_code == client.get("/api/openapi.json").status_code == 302
    assert "/api/search" in reader.client.get("/api/openapi.json").json()["paths"]
    assert all(
        url[0] in "/#" for url in re.findall(r'(?:src|href)="([^"]*)', reader.client.get("/api/").text)
    )


def test_reloading_the_page_makes_no_second_token(editor):
    pages = [editor.client.post("/accounts/tokens/", {"name": "Import"}) for _ in range(2)]
    assert Token.objects.count() == 1
    assert "You have a token of this name" in pages[1].text


def test_the_description_asks_for_the_token_once(reader):
    assert len(reader.client.get("/api/openapi.json").json()["components"]["securitySchemes"]) == 1


def test_a_wrong_method_and_too_large_a_body_are_refused_in_json(editor, settings):
    client = Client(headers={"Authorization": f"Bearer {Token.issue(editor, 'Import')}"})
    wrong = client.get("/api/suggest")
    assert (wrong.status_code, wrong["Allow"]) == (405, "POST")
    assert "POST" in wrong.json()["detail"]
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10
    large = client.post("/api/suggest", {"text": "x" * 20}, content_type="application/json")
    assert large.status_code == 413
    assert "too much" in large.json()["detail"]

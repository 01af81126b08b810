from datetime import timedelta
from importlib import import_module
from io import StringIO
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse
from lxml import html

from corpus.accounts import throttle
from corpus.accounts.login import first_account_path
from corpus.models import AuditEntry, FailedLogin, User
from juver.api.models import Token

pytestmark = pytest.mark.django_db

GOOD = "a long and rare phrase"


def new(name, password=GOOD, **more):
    return {"username": name, "password1": password, "password2": password, **more}


def log_in(name, password, address="127.0.0.1"):
    return Client().post(
        reverse("accounts:login"), {"username": name, "password": password}, REMOTE_ADDR=address
    )


def change(admin, person, **fields):
    return admin.client.post(reverse("accounts:person", args=[person.pk]), {"form": "person", **fields})


def logged(admin, column=4, language="en"):
    """A column of the audit log, the latest entry first."""
    page = admin.client.get(reverse("accounts:audit"), headers={"Accept-Language": language})
    return [cell.text_content() for cell in html.fromstring(page.text).xpath(f"//tbody/tr/td[{column}]")]


def seen_on(page):
    return html.fromstring(page.text).xpath("string(//input[@name='seen']/@value)")


def test_the_first_link_creates_one_admin_and_no_more(client):
    link = first_account_path()
    assert client.post(reverse("accounts:first", args=["guess"]), new("eve")).status_code == 404
    client.post(link, new("adele"))
    Client().post(link, new("eve"))
    assert list(User.objects.values_list("username", "role")) == [("adele", "admin")]
    assert client.get("/").status_code == 200
    assert first_account_path() is None


def test_the_login_page_of_an_empty_app_points_to_the_link_without_showing_it(client):
    page = client.get(reverse("accounts:login")).text
    assert "no account yet" in page
    assert first_account_path() not in page


@pytest.mark.parametrize("password", ["short", "1234567890"])
def test_a_weak_password_is_refused(client, password):
    client.post(first_account_path(), new("adele", password))
    assert not User.objects.exists()


def test_a_name_logs_in_however_it_is_capitalised(editor):
    assert log_in("Erika", "password").status_code == 302


def test_guessing_is_stopped_for_a_while_and_only_for_the_guesser(editor):
    for _ in range(throttle.TRIES_OF_ONE):
        assert "is wrong" in log_in("ERIKA", "guess").text
    assert "Too many" in log_in("erika", "password").text
    FailedLogin.objects.update(at=F("at") - throttle.WINDOW + timedelta(minutes=1))
    assert "Too many" in log_in("erika", "password").text
    FailedLogin.objects.update(at=F("at") - timedelta(minutes=2))
    assert log_in("erika", "password").status_code == 302


def test_one_guesser_does_not_lock_the_person_out(editor):
    for _ in range(2 * throttle.TRIES_OF_ONE):
        log_in("erika", "guess", address="127.0.0.2")
    assert log_in("erika", "password").status_code == 302


def test_guessing_from_many_addresses_or_at_many_names_is_stopped_too():
    assert sum(throttle.admit("erika", f"127.0.0.{n}") for n in range(60)) == throttle.TRIES_OF_A_NAME
    assert sum(throttle.admit(f"name{n}", "127.0.1.1") for n in range(110)) == throttle.TRIES_OF_AN_ADDRESS


def test_an_admin_adds_a_person_and_the_log_says_so(admin):
    admin.client.post(reverse("accounts:people"), new("lena", role="reader"))
    assert log_in("lena", GOOD).status_code == 302
    assert logged(admin) == ["lena · Reader"]


def test_who_is_switched_off_is_logged_out_at_once(admin, editor):
    change(admin, editor, role="editor")
    assert editor.client.get("/").status_code == 302
    assert log_in("erika", "password").status_code == 200


@pytest.mark.parametrize("fields", [{"role": "editor", "is_active": "on"}, {"role": "admin"}])
def test_the_last_admin_cannot_step_down_until_there_is_another(admin, editor, fields):
    assert "last admin" in change(admin, admin, **fields).text
    change(admin, editor, role="admin", is_active="on")
    assert change(admin, admin, **fields).status_code == 302
    assert list(User.objects.filter(role="admin", is_active=True)) == [editor]


def test_no_one_raises_their_own_role(reader):
    reader.client.post(reverse("accounts:me"), {"form": "person", "first_name": "Lena", "role": "admin"})
    reader.refresh_from_db()
    assert (reader.first_name, reader.role) == ("Lena", "reader")


def test_a_new_password_needs_the_old_one_and_ends_other_sessions(editor):
    elsewhere = Client()
    elsewhere.force_login(editor)
    form = {"form": "password", "new_password1": GOOD, "new_password2": GOOD}
    assert editor.client.post(reverse("accounts:me"), form | {"old_password": "guess"}).status_code == 200
    editor.client.post(reverse("accounts:me"), form | {"old_password": "password"})
    assert (editor.client.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)


def test_a_command_gives_a_locked_out_person_a_new_password(admin):
    for _ in range(throttle.TRIES_OF_ONE):
        log_in("adele", "guess")
    call_command("password", "adele", stdout=(output := StringIO()))
    assert log_in("adele", output.getvalue().split()[-1]).status_code == 302
    with pytest.raises(CommandError, match="Admins: adele"):
        call_command("password", "nobody")


def test_an_admin_names_people_for_a_collection_that_stays_closed_to_them(admin, outsider, collection):
    collection.members.remove(admin)
    AuditEntry.record(outsider, AuditEntry.Action.APPROVED, "VIII ZR 1/20", collection)
    assert "Mietrecht" in admin.client.get(reverse("accounts:people")).text
    admin.client.post(reverse("accounts:members", args=[collection.pk]), {"members": [outsider.pk]})
    assert outsider.client.get(collection.get_absolute_url()).status_code == 200
    assert admin.client.get(collection.get_absolute_url()).status_code == 404
    assert logged(admin) == ["Mietrecht · Restricted to: otto", "Restricted"]


def test_a_stale_list_of_people_does_not_let_someone_back_in(admin, editor, colleague, collection):
    url = reverse("accounts:members", args=[collection.pk])
    seen = seen_on(admin.client.get(url))
    collection.members.remove(colleague)
    page = admin.client.post(url, {"members": [editor.pk, colleague.pk], "seen": seen})
    assert "Someone else changed this" in page.text
    assert colleague not in collection.members.all()


def test_a_stale_page_does_not_switch_someone_on_again(admin, editor):
    seen = seen_on(admin.client.get(reverse("accounts:person", args=[editor.pk])))
    change(admin, editor, role="editor")
    assert "Someone else changed this" in change(admin, editor, role="editor", is_active="on", seen=seen).text
    assert not User.objects.get(pk=editor.pk).is_active


def test_the_audit_log_is_filtered_by_action_and_person(admin, editor):
    AuditEntry.record(editor, AuditEntry.Action.EXPORTED, "first")
    AuditEntry.record(admin, AuditEntry.Action.EXPORTED, "second")
    AuditEntry.record(editor, AuditEntry.Action.DELETED, "third")
    page = admin.client.get(reverse("accounts:audit"), {"action": "exported", "user": editor.pk})
    assert [entry.subject for entry in page.context["entries"]] == ["first"]


def test_old_browsers_and_tokens_stay_out_when_someone_is_switched_on_again(admin, editor):
    secret = Token.issue(editor, "Import")
    change(admin, editor, role="editor")
    change(admin, editor, role="editor", is_active="on")
    assert (editor.client.get("/").status_code, Token.owner(secret)) == (302, None)
    assert admin.client.get("/").status_code == 200
    assert log_in("erika", "password").status_code == 302


@pytest.mark.parametrize("by", ["admin", "command", "oneself"])
def test_a_new_password_ends_the_tokens_and_is_logged(admin, editor, by):
    secret, others = Token.issue(editor, "Import"), Token.issue(admin, "Import")
    form = {"form": "password", "new_password1": GOOD, "new_password2": GOOD}
    if by == "admin":
        change(admin, editor, **form)
    elif by == "command":
        call_command("password", "erika", stdout=StringIO())
    else:
        editor.client.post(reverse("accounts:me"), form | {"old_password": "password"})
    assert (Token.owner(secret), Token.owner(others)) == (None, admin)
    assert logged(admin, column=3)[:2] == ["Rights changed", "Password set"]


def test_a_colleagues_name_does_not_pass_an_export_off_as_theirs(admin, editor):
    AuditEntry.record(editor, AuditEntry.Action.EXPORTED, "#1")
    editor.client.post(reverse("accounts:me"), {"form": "person", "first_name": "konrad"})
    assert logged(admin, column=2) == ["erika (konrad)"] * 2
    assert logged(admin)[0] == "erika · From “erika” to “konrad”"


def test_making_and_renaming_a_restricted_collection_is_logged(admin):
    admin.client.post(reverse("corpus:collections"), {"name": "Akten", "restricted": "on"})
    settings = reverse("corpus:collection-settings", args=[admin.collections.get().pk])
    admin.client.post(settings, {"name": "Archiv", "restricted": "on", "members": [admin.pk]})
    assert logged(admin) == ["Archiv · From “Akten” to “Archiv”", "Akten · Restricted to: adele"]


def test_the_released_logs_signs_are_read_in_german_too(admin, collection):
    for subject in ("lena: reader", "lena: –", "lena: API “a: b” +", "lena: API “c” −", "Alt: 1: *"):
        AuditEntry.record(admin, AuditEntry.Action.RIGHTS, subject)
    AuditEntry.record(admin, AuditEntry.Action.RIGHTS, "Mietrecht: adele, lena", collection)
    import_module("corpus.migrations.0004_audit_detail_of_old_entries").split_subjects(apps, None)
    assert logged(admin, language="de")[::-1] == [
        "lena · Lesezugriff",
        "lena · Gesperrt",
        "lena · API-Token „a: b“ angelegt",
        "lena · API-Token „c“ widerrufen",
        "Alt: 1 · Für alle offen",
        "Mietrecht · Beschränkt auf: adele, lena",
    ]


@pytest.mark.parametrize("route", ["accounts:members", "corpus:collection-settings"])
def test_saving_a_collections_people_keeps_those_who_are_switched_off(admin, editor, collection, route):
    change(admin, editor, role="editor")
    url = reverse(route, args=[collection.pk])
    form = html.fromstring(admin.client.get(url).text).xpath("//form[.//input[@name='members']]")[0]
    admin.client.post(url, urlencode(form.form_values()), content_type="application/x-www-form-urlencoded")
    assert editor in collection.members.all()


def test_logging_out_in_a_second_tab_leads_to_the_plain_login(editor):
    for _ in range(2):
        assert editor.client.post(reverse("accounts:logout")).url == reverse("accounts:login")


def test_after_the_login_a_lost_form_leads_back_to_its_page(client):
    response = client.post(reverse("chains:next"), headers={"Referer": "http://testserver/queue/?court=BGH"})
    assert response.url == "/accounts/login/?next=/queue/%3Fcourt%3DBGH"

"""What follows a change of a person or of access: entries in the audit log, and the end of old logins."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from corpus.accounts import throttle
from corpus.events import LoginsEnded
from corpus.models import AuditEntry, Collection, User
from corpus.text.messages import Message

ROLES: dict[str, Message] = {
    User.Role.READER: Message("Reader"),
    User.Role.EDITOR: Message("Editor"),
    User.Role.ADMIN: Message("Admin"),
}


def record_rights(by: User | None, person: User) -> None:
    detail = ROLES[person.role] if person.is_active else Message("May not log in")
    AuditEntry.record(by, AuditEntry.Action.RIGHTS, person.username, detail=detail)


def record_access(by: User, collection: Collection) -> None:
    """Note who may now see the collection."""
    people = ", ".join(member.username for member in collection.members.order_by("username"))
    restricted = Message("Restricted to: %(people)s", {"people": people})
    detail = restricted if collection.restricted else Message("Open to everyone")
    AuditEntry.record(by, AuditEntry.Action.RIGHTS, collection.name, collection, detail=detail)


def record_rename(by: User, subject: str, old: str, new: str, collection: Collection | None = None) -> None:
    if old != new:
        detail = Message("From “%(old)s” to “%(new)s”", {"old": old, "new": new})
        AuditEntry.record(by, AuditEntry.Action.RENAMED, subject, collection, detail=detail)


@transaction.atomic
def save_person(by: User, person: User, changed: list[str]) -> None:
    before = User.objects.get(pk=person.pk)
    person.save(update_fields=changed)
    record_rename(by, person.username, before.display_name, person.display_name)
    if {"role", "is_active"} & set(changed):
        record_rights(by, person)
    if "is_active" in changed:  # also on their return, for those whom an earlier version switched off
        sessions = [s.pk for s in Session.objects.all() if s.get_decoded().get(SESSION_KEY) == str(person.pk)]
        Session.objects.filter(pk__in=sessions).delete()
        LoginsEnded(person, by).publish()


@transaction.atomic
def set_password(by: User | None, person: User, password: str) -> None:
    """Whoever knew the old one may have made a token. Django itself ends the sessions."""
    person.set_password(password)
    person.save(update_fields=["password"])
    throttle.forgive(person.username)
    AuditEntry.record(by, AuditEntry.Action.PASSWORD, person.username)
    LoginsEnded(person, by).publish()

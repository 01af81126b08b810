import secrets
from typing import Any

from django.core.management.base import CommandError, CommandParser

from corpus.accounts.changes import set_password
from corpus.management.base import JuverCommand
from corpus.models import User


class Command(JuverCommand):
    help = "Give a person a new, random password, and show it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="USERNAME")

    def handle(self, *, name: str, **_: Any) -> None:
        user = User.objects.filter(username__iexact=name).first()
        if user is None:
            admins = User.objects.filter(role=User.Role.ADMIN, is_active=True)
            names = ", ".join(admins.values_list("username", flat=True))
            hint = f"Admins: {names}." if names else "`juver serve` shows a link that creates the first."
            raise CommandError(f"There is no account named {name!r}. {hint}")
        set_password(None, user, password := secrets.token_urlsafe(12))
        self.answer({"username": user.username, "password": password}, f"{user.username}: {password}")
        if not user.is_active:
            self.stderr.write("This account may not log in. An admin can change that under People.")

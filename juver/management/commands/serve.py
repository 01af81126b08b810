import socket
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from corpus.accounts.login import first_account_path
from corpus.management.base import JuverCommand
from juver.launcher.supervisor import supervise, web_servers, workers

HOST = "127.0.0.1"


class Command(JuverCommand):
    help = "Start the web app and its workers. Ctrl-C ends them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")

    def handle(self, *, port: int, **_: Any) -> None:
        try:
            listener = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            raise CommandError(f"Port {port} cannot be used: {error}. Choose another with --port.") from error
        url = settings.PUBLIC_URL or f"http://{HOST}:{listener.getsockname()[1]}"
        lines = [f"Juver runs at {url}/ and keeps its data in {settings.HOME}. Ctrl-C ends it."]
        if link := (path := first_account_path()) and url + path:
            lines.append(f"Create the first account with this link, which works once:\n\n  {link}\n")
        self.answer({"url": url, "first_account": link}, "\n".join(lines))
        self.stdout.flush()
        supervise(web_servers(listener) + workers())

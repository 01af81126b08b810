"""The `juver` command."""

import os
import signal
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from corpus.reading import garbage
from juver import __version__

WITHOUT_DATABASE = {
    "parse",
    "doctor",
    "check",
    "makemigrations",
    "makemessages",
    "compilemessages",
}


def main() -> None:
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:  # as in `juver search … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (OSError, OperationalError) as error:
        sys.exit(f"{'The database says' if isinstance(error, OperationalError) else 'Error'}: {error}")


def set_up() -> None:
    os.umask(0o077)
    garbage.collect_rarely()
    # On our small matrices, more threads only spin and take a core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["DJANGO_SETTINGS_MODULE"] = "juver.settings"
    django.setup()


def _run(arguments: list[str]) -> None:
    if arguments in (["--version"], ["version"]):
        return print(__version__)
    set_up()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        return print(_overview())
    if arguments[0] in get_commands().keys() - WITHOUT_DATABASE and not {"-h", "--help"} & set(arguments):
        from juver.upgrade import bring_up_to_date

        bring_up_to_date()
    return execute_from_command_line(["juver", *arguments])


def _overview() -> str:
    """Our own commands. Django's work too, but are not what a user looks for."""
    lines = [
        f"  {name:<12}{load_command_class(app, name).help}"
        for name, app in sorted(get_commands().items())
        if app.split(".")[0] in ("juver", "corpus", "chains") and name != "makemessages"
    ]
    return "\n".join(["Usage: juver COMMAND [--help]", "", *lines])

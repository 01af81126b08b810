"""Word's old binary files, which LibreOffice converts where it is installed."""

import contextlib
import io
import os
import shutil
import subprocess
import tempfile
from itertools import starmap
from pathlib import Path

import psutil
from olefile import OleFileIO

from corpus.reading import limits
from corpus.reading.formats.printout import protected
from corpus.reading.sources import damaged
from corpus.text.messages import Message, Refusal

_PROGRAMS = ("soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
_FLAGS_AT, _ENCRYPTED = 11, 1  # in the header of the main stream, [MS-DOC] 2.5.2
# No macro runs, and nothing that the document links to is fetched.
_SETTINGS = {
    "/org.openoffice.Office.Common/Security/Scripting": dict.fromkeys(
        ("DisableMacrosExecution", "DisableActiveContent", "BlockUntrustedRefererLinks"), "true"
    ),
    "/org.openoffice.Office.Writer/Content/Update": {"Link": "0"},
}
# Those settings still let LibreOffice ask a linked picture's server about it. So it keeps only the
# handlers of local addresses, and has none for http, ftp and the like.
_ADDRESS_HANDLERS = {
    "file": "File",
    "vnd.sun.star.expand": "Expand",
    "vnd.sun.star.pkg": "Package",
    "vnd.sun.star.zip": "Package",
    "vnd.sun.star.tdoc": "TransientDocuments",
}
_HANDLERS_PATH = "/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys"


def is_word_file(data: bytes) -> bool:
    """Refuses any Office file that has a password."""
    try:
        with OleFileIO(io.BytesIO(data)) as storage:
            is_word = storage.exists("WordDocument")
            header = storage.openstream("WordDocument").read(_FLAGS_AT + 1) if is_word else b""
            if storage.exists("EncryptedPackage") or (header[_FLAGS_AT:] and header[_FLAGS_AT] & _ENCRYPTED):
                raise protected()
    except (OSError, ValueError):
        raise Refusal(damaged()) from None
    return bool(is_word)


def find_libreoffice() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def as_docx(data: bytes) -> bytes:
    if not (program := find_libreoffice()):
        raise Refusal(
            Message("Old Word files (.doc) need LibreOffice. Install it, or save the file as DOCX.")
        )
    with tempfile.TemporaryDirectory(prefix="juver-") as name:
        folder = Path(name)
        (folder / "document.doc").write_bytes(data)
        profile = f"-env:UserInstallation={_profile(folder).as_uri()}"
        # A fixed filter keeps a disguised file from the readers of other formats.
        options = ["--headless", "--norestore", "--infilter=MS Word 97", "--convert-to", "docx"]
        _run([program, profile, *options, "document.doc"], folder)
        if not (converted := folder / "document.docx").exists():
            raise Refusal(Message("LibreOffice could not open this file. Save it as DOCX."))
        return converted.read_bytes()


def _profile(folder: Path) -> Path:
    def setting(name: str, value: str) -> str:
        return f'<prop oor:name="{name}"><value>{value}</value></prop>'

    items = {path: "".join(starmap(setting, values.items())) for path, values in _SETTINGS.items()}
    handlers = "".join(
        f'<node oor:name="{scheme}" oor:op="replace">'
        f"{setting('URLTemplate', scheme)}{setting('Arguments', '')}"
        f"{setting('ServiceName', f'com.sun.star.ucb.{kind}ContentProvider')}</node>"
        for scheme, kind in _ADDRESS_HANDLERS.items()
    )
    items[_HANDLERS_PATH] = (
        f'<node oor:name="Office" oor:op="replace"><node oor:name="ProviderData">{handlers}</node></node>'
    )
    written = "".join(f'<item oor:path="{path}">{content}</item>' for path, content in items.items())
    (user := folder / "profile" / "user").mkdir(parents=True)
    (user / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{written}</oor:items>'
    )
    return user.parent


def _run(command: list[str], folder: Path) -> None:
    environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(folder), "TMPDIR": str(folder)}
    silent = subprocess.DEVNULL
    with psutil.Popen(
        command, cwd=folder, env=environment, stdin=silent, stdout=silent, stderr=silent
    ) as process:
        try:
            process.wait(limits.CONVERSION_SECONDS)
        except psutil.TimeoutExpired:
            for started in (
                *process.children(recursive=True),
                process,
            ):  # soffice only starts the real program
                with contextlib.suppress(psutil.Error):
                    started.kill()
            raise Refusal(limits.TOO_SLOW) from None

"""What operating systems, Office, portals and the courts' mailboxes leave beside the files that matter."""

import re
from collections.abc import Sequence

from corpus.text.messages import Message

_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|(?:__MACOSX|META-INF)(?:/|$)|mimetype$)", re.IGNORECASE)
_SYSTEM = Message("This is no document, but a file in which the operating system notes a folder’s settings.")
_ORIGIN = Message("This is no document, but Windows’ note of where one came from. Send the document itself.")
_LOCK = Message("This is no document, but the lock file that Office keeps beside an open one. Send that one.")
_SIGNATURE = Message("This is no document, but the signature of one. Send the file that it belongs to.")
_ENVELOPE = Message("This is no document, but the delivery data of a beA message. Send its attachments.")
_LINK = Message("This is no document, but a link to one. Send the document itself.")
_NAMES = (
    (r"Thumbs\.db|desktop(?: \(\d+\))?\.ini|Icon\r|\.DS_Store|\._.*", _SYSTEM),
    (r"~\$.*|\.~lock\..*|~WR[DFLS]\w+\.tmp", _LOCK),
    (r".*Zone\.Identifier", _ORIGIN),  # the colon before it is often replaced
    (r".*\.(?:p7s|pkcs7)|signature\.asc", _SIGNATURE),
    (
        r"xjustiz_nachricht.*\.(?:xml|html|pdf)|vhn\.xml|\d+_(?:BusinessCard|VerificationReport)\.html",
        _ENVELOPE,
    ),
)
_NAMED = re.compile("|".join(f"({names})" for names, _ in _NAMES), re.IGNORECASE)
_OPENINGS = (
    (re.compile(rb"\W*\[\.ShellClassInfo\]"), _SYSTEM),
    (re.compile(rb"\W*\[ZoneTransfer\]"), _ORIGIN),
    (re.compile(rb"\W*\[InternetShortcut\]|L\x01\x14\x02"), _LINK),
    (re.compile(rb'[^\w<]*(?:<[?!][^>]*>\s*)*<[^>]*="http://www\.xjustiz\.de"'), _ENVELOPE),
)
# Anyone might name a document so, but not in a beA message.
_IN_ENVELOPE = re.compile(r"\d+(?:\.xml|_(?:export|Message)\.html)|Nachrichtentext\.pdf", re.IGNORECASE)
_MARKS_ENVELOPE = re.compile(
    r"(?:^|/)(?:xjustiz_nachricht\.xml|\d+_VerificationReport\.html)$", re.IGNORECASE
)


def leave_out(paths: Sequence[str]) -> list[str]:
    """The paths of a folder or an archive, less its side files."""
    slashed = [path.replace("\\", "/") for path in paths]  # as PowerShell packs them
    envelopes = {path.rpartition("/")[0] for path in slashed if _MARKS_ENVELOPE.search(path)}

    def is_side_file(path: str) -> bool:
        folder, _, name = path.rpartition("/")
        in_envelope = folder in envelopes and _IN_ENVELOPE.fullmatch(name)
        return bool(in_envelope or _HIDDEN.search(path) or _NAMED.fullmatch(name))

    return [path for path, usual in zip(paths, slashed, strict=True) if not is_side_file(usual)]


def cause(path: str, head: bytes) -> Message | None:
    """Why a side file that was sent by itself is not read."""
    if (named := _NAMED.fullmatch(path.rpartition("/")[2])) and named.lastindex:
        return _NAMES[named.lastindex - 1][1]
    narrow = head.replace(b"\0", b"")  # Windows writes UTF-16
    return next((message for opening, message in _OPENINGS if opening.match(narrow)), None)

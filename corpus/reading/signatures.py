"""What a file's first bytes say about it."""

import re

HEAD_BYTES = 2048

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
GZIP = b"\x1f\x8b"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # old Office files, and Outlook's messages
IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\x00", b"MM\x00*", b"II+\x00", b"MM\x00+")

# Mail programs put a few bytes before a PDF, and viewers accept that.
_PDF = re.compile(rb"%PDF-\d\.\d\s*[\r\n%]")
_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:From .*\n)?((?>(?:[\w-]+:.*\n?(?>(?:[ \t].*\n?)*))+))")
_MIME_HEADER = re.compile(
    rb"^(?:MIME-Version|Content-Type|Received|Message-ID|Return-Path|Delivered-To|DKIM-Signature|From:.*@)",
    re.IGNORECASE | re.MULTILINE,
)


def is_mime(data: bytes) -> bool:
    """Whether this is an e-mail or a saved web page."""
    headers = _HEADERS.match(data, 0, HEAD_BYTES)
    return bool(headers and _MIME_HEADER.search(headers[1]))


def is_paged(data: bytes) -> bool:
    """Whether this is a PDF or an image."""
    if data.startswith((b"%PDF", *IMAGES)):
        return True
    return not data.startswith(ZIP) and _PDF.search(data, 0, 1024) is not None and not is_mime(data)

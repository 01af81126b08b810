"""How much one file may ask for. Each limit lies well above real use."""

from corpus.text.messages import Message, Refusal

MEGABYTE = 2**20

FILE_BYTES = 1024 * MEGABYTE  # one document; a scanned contract of 2,000 pages has some 600 MB
MARKUP_BYTES = 128 * MEGABYTE  # text, XML, HTML, a row of JSON Lines, or the unpacked text of an Office file
TEXT_CHARACTERS = 30_000_000  # a contract of 2,000 pages has some 7 million
PAGES = 5_000
PIXELS = 150_000_000  # of one page; A3 at 600 dpi has 70 million

ARCHIVE_DEPTH = 3  # archives within archives
ARCHIVE_FILES = 500_000
ARCHIVE_BYTES = 65_536 * MEGABYTE  # unpacked, with all that is nested
PACKING_RATIO = 500  # legal text packs 5:1, markup up to 50:1, a bomb 1,000:1
UNSUSPECTED_BYTES = 256 * MEGABYTE  # any archive may unpack to this much

CONVERSION_SECONDS = 120  # for LibreOffice
READER_MEMORY_BYTES = 4_096 * MEGABYTE
READER_SECONDS = 180  # for any file, and for a PDF or an image also:
READER_SECONDS_PER_MEGABYTE = 300  # a megabyte of black-and-white scans holds some 30 pages

TOO_SLOW = Message("Reading this file took too long and was stopped. It may be damaged.")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(too_large(limit))


def too_large(limit: int) -> Message:
    return Message(
        "This file is larger than the limit of %(limit)s MB for its kind. Split it.",
        {"limit": limit // MEGABYTE},
    )

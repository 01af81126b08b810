"""Running Tesseract on one prepared picture."""

import os
import re
import tempfile
from collections import ChainMap
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from PIL import Image, ImageOps
from pytesseract import pytesseract

from corpus.text.messages import Message, Refusal

LANGUAGE = "deu"
PAGE_SECONDS = 180
_BORDER = 20  # pixels
_OPTIONS = "--dpi 200 -c tessedit_do_invert=0 -c tessedit_create_hocr=1"

# Pages run side by side, and Tesseract's own threads would only get in each other's way.
# Set in our own environment, the limit would also slow down training.
pytesseract.environ = ChainMap({"OMP_THREAD_LIMIT": "1"}, os.environ)


class NotInstalled(Refusal):
    """Tesseract or its German data is missing."""


class Word(NamedTuple):
    """Measures are pixels."""

    text: str
    left: int
    right: int
    top: int
    bottom: int
    baseline: float  # of its line, as is the size
    size: float
    confidence: int  # 0 to 100


def missing() -> Message | None:
    """What must be installed before scans can be read, if anything."""
    try:
        languages = pytesseract.get_languages()
    except pytesseract.TesseractNotFoundError:
        return Message(
            "Scans need the program Tesseract, which is not installed. Install it with "
            "“sudo apt install tesseract-ocr tesseract-ocr-deu” or “brew install tesseract tesseract-lang”."
        )
    if LANGUAGE not in languages:
        return Message(
            "Scans need Tesseract’s German data (deu), which is not installed. Install it with "
            "“sudo apt install tesseract-ocr-deu” or “brew install tesseract-lang”."
        )
    return None


def recognise(picture: Image.Image, in_columns: bool = False, squeeze: float = 1) -> list[list[Word]]:
    """The words of each line. Tesseract sees the printed area only, `squeeze` times as wide as it is."""
    # Tesseract's own search for columns drops margin numbers and lone headings, so it runs only where needed.
    options = f"--psm {3 if in_columns else 6} {_OPTIONS}"
    left, top, right, bottom = ImageOps.invert(picture).getbbox() or (0, 0, 1, 1)
    printed = ImageOps.expand(picture.crop((left, top, right, bottom)), _BORDER, "white")
    narrow = printed.resize((round(printed.width * squeeze), printed.height), Image.Resampling.BICUBIC)
    # pytesseract's `image_to_…` would leave the page readable to all users while it runs.
    with tempfile.TemporaryDirectory(prefix="juver-") as folder:
        page = Path(folder, "page.pgm")
        narrow.save(page)
        try:
            pytesseract.run_tesseract(str(page), str(page), "", LANGUAGE, options, timeout=PAGE_SECONDS)
        except (pytesseract.TesseractNotFoundError, pytesseract.TesseractError) as error:
            if remedy := missing():
                raise NotInstalled(remedy) from error
            raise Refusal(
                Message("Tesseract failed on a page: %(cause)s", {"cause": str(error)[:200]})
            ) from error
        except RuntimeError as error:  # how pytesseract reports the time limit
            raise TimeoutError from error
        hocr = etree.fromstring(Path(f"{page}.hocr").read_bytes(), etree.XMLParser(resolve_entities=False))
    return [_words(line, left - _BORDER, top - _BORDER, squeeze) for line in hocr.iterfind(".//{*}p/{*}span")]


def _words(line: etree._Element, x: int, y: int, squeeze: float) -> list[Word]:
    """In the measures of the whole picture, of which Tesseract saw a squeezed part from (x, y) on."""
    left, _, right, bottom = _property(line, "bbox")
    slope, offset = _property(line, "baseline") or (0, 0)
    baseline = y + bottom + offset + slope * (right - left) / 2
    size = _property(line, "x_size")[0]
    words = []
    for word in line:
        start, top, end, foot = map(int, _property(word, "bbox"))
        if text := "".join(map(str, word.itertext())).strip():
            box = x + round(start / squeeze), x + round(end / squeeze), y + top, y + foot
            words.append(Word(text, *box, baseline, size, int(_property(word, "x_wconf")[0])))
    return words


def _property(element: etree._Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([^;]+)", element.get("title", ""))
    return [float(value) for value in found[1].split()] if found else []

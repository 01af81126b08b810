"""Downloads from gesetze-im-internet.de and rechtsprechung-im-internet.de, slowly. No Django."""

from http.client import HTTPException, IncompleteRead
from time import monotonic, sleep
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from lxml import etree

from corpus.reading import limits
from corpus.text.messages import Message, Refusal

STATUTES = "https://www.gesetze-im-internet.de/gii-toc.xml"
DECISIONS = "https://www.rechtsprechung-im-internet.de/rii-toc.xml"
USER_AGENT = "Juver (legal editing; one request at a time)"
PAUSE = 1.0  # seconds between requests
ATTEMPTS = 4
LONGEST_WAIT = 600
_TIMEOUT = 60
_GONE = (404, 410)
_BUSY = (429, 500, 502, 503, 504)


class Item(NamedTuple):
    """An entry of a table of contents. A law has a title; a decision has a court and a date."""

    url: str
    title: str
    court: str  # with its senate: "BFH X. Senat"
    date: str  # "20240702"


class Portal:
    """One server. Links and redirects never lead away from it."""

    def __init__(self, contents_url: str) -> None:
        self._contents = urlsplit(contents_url)
        if self._contents.scheme not in ("http", "https"):
            raise Refusal(Message("%(url)s is not a web address.", {"url": contents_url}))
        self._opener = build_opener(_SameServer)
        self._ready_at = 0.0

    def items(self) -> list[Item]:
        url = self._contents.geturl()
        try:
            root = etree.fromstring(self.get(url) or b"", etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError:
            root = None
        if root is None or root.tag != "items":
            raise Refusal(Message("There is no table of contents at %(url)s.", {"url": url}))
        return [self._item(item) for item in root.iterfind("item[link]")]

    def get(self, url: str) -> bytes | None:
        """The file, or None where it is gone. A server that refuses, or stays busy, ends the whole run."""
        for attempt in range(1, ATTEMPTS + 1):
            sleep(max(self._ready_at - monotonic(), 0))
            wait = PAUSE * 4**attempt
            try:
                return self._read(url)
            except HTTPError as error:
                if error.code in _GONE:
                    return None
                reason, asked = f"{error.code} {error.reason}", error.headers.get("Retry-After", "")
                wait = max(wait, int(asked) if asked.isdecimal() else 0)
                if error.code not in _BUSY or wait > LONGEST_WAIT:
                    break
            except (OSError, HTTPException) as error:
                reason = str(error)
            finally:
                self._ready_at = monotonic() + PAUSE
            self._ready_at += wait
        raise Refusal(
            Message(
                "%(url)s could not be fetched (%(reason)s). Run the command again later to go on from here.",
                {"url": url, "reason": reason},
            )
        )

    def _read(self, url: str) -> bytes:
        with self._opener.open(
            Request(url, headers={"User-Agent": USER_AGENT}), timeout=_TIMEOUT
        ) as response:
            data: bytes = response.read(limits.MARKUP_BYTES + 1)
            limits.check_size(len(data), limits.MARKUP_BYTES)
            if response.length:
                raise IncompleteRead(data, response.length)
            return data

    def _item(self, item: etree._Element) -> Item:
        link, title, court, date = (
            (item.findtext(name) or "").strip() for name in ("link", "title", "gericht", "entsch-datum")
        )
        # The portals list http:// links, and this keeps the table's https://.
        return Item(self._contents._replace(path=urlsplit(link).path, query="").geturl(), title, court, date)


class _SameServer(HTTPRedirectHandler):
    def redirect_request(self, req: Request, *arguments: Any) -> Request | None:
        is_same = urlsplit(arguments[-1])[:2] == urlsplit(req.full_url)[:2]
        return super().redirect_request(req, *arguments) if is_same else None

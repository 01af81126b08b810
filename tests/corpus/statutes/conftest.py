import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from corpus.reading.sources import Source
from corpus.statutes import portal
from corpus.statutes.importing import import_statutes

LAW = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE dokumente SYSTEM "gii-norm.dtd">
<dokumente>
<norm><metadaten><jurabk>{name}</jurabk><ausfertigung-datum>{enacted}</ausfertigung-datum>
  <langue>Gesetz über Gartenzwerge</langue>
  <standangabe><standtyp>Stand</standtyp><standkommentar>Geändert 2024</standkommentar></standangabe>
</metadaten></norm>
<norm><metadaten><gliederungseinheit><gliederungsbez>Teil 1</gliederungsbez>
  <gliederungstitel>Haltung</gliederungstitel></gliederungseinheit></metadaten></norm>
<norm><metadaten><enbez>§ 1</enbez><titel>{heading}</titel></metadaten><textdaten><text><Content>
  <P>(1) Zwerge &lt;b&gt; stehen seit dem 1. Mai im Garten.<FnR ID="x"/></P>
  <P>(2) <SUP>1</SUP>Wer sie stört, haftet. <SUP>2</SUP>Störer ist, wer
    <DL><DT>1.</DT><DD><LA>sie versetzt oder</LA></DD>
    <DT>2.</DT><DD><LA>sie bemalt, und zwar<DL><DT>a)</DT><DD><LA>rot,</LA></DD>
      <DT>b)</DT><DD><LA>blau.</LA></DD></DL></LA></DD></DL></P>
  <P>(3) (weggefallen)</P>
</Content></text></textdaten></norm>
<norm><metadaten><enbez>(XXXX) §§ 2 bis 4</enbez><titel>(weggefallen)</titel></metadaten></norm>
<norm><metadaten><enbez>§ 5</enbez><titel>Zipfelmützen</titel></metadaten>
  <textdaten><text><Content><P>Mützen sind rot.</P></Content></text></textdaten></norm>
</dokumente>"""


@pytest.fixture
def law_xml():
    def law_xml(name="ZwergG", heading="Aufstellung im Garten", enacted="2001-01-01"):
        return LAW.format(name=name, heading=heading, enacted=enacted).encode()

    return law_xml


@pytest.fixture
def zipped():
    def zipped(files):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return packed.getvalue()

    return zipped


@pytest.fixture
def imported(db, law_xml):
    import_statutes([Source("law.xml", law_xml())], lambda failure: pytest.fail(str(failure)))


class Handler(BaseHTTPRequestHandler):
    """Answers from `server.files`: bytes, a status with headers, or a list of answers given in turn."""

    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.files.get(self.path, (404, {}))
        if isinstance(answer, list):
            answer = answer.pop(0)
        status, headers = (200, {"Content-Length": len(answer)}) if isinstance(answer, bytes) else answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer if isinstance(answer, bytes) else b"")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    """A portal on this machine. The pauses are noted in `waits` instead of being kept."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.waits = {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(portal, "sleep", server.waits.append)
        monkeypatch.setattr(portal, "STATUTES", f"{server.url}/gii-toc.xml")
        monkeypatch.setattr(portal, "DECISIONS", f"{server.url}/rii-toc.xml")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()

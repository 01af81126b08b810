"""What people wrote and decided under the release. All of it is fictional, like the sample it builds on."""

from typing import NamedTuple

PASSWORD = "Gartenzwerg-am-Weiher"
ADMIN, EDITOR, OUTSIDER, READER = "ada", "emil", "olga", "rita"
ROLES = {ADMIN: "admin", EDITOR: "editor", OUTSIDER: "editor", READER: "reader"}
CONTRACTS = "Verträge"  # the restricted collection
MEMBERS = (EDITOR, READER)

APPROVED_CHAIN = ["§ 244 Abs. 3 StGB", "§ 242 Abs. 1 StGB"]
APPROVAL_NOTE = "Der Grundtatbestand gehört dazu."
SECOND_LOOK_NOTE = "Bitte die Reihenfolge prüfen."
DRAFT_NORM = "§ 17 Abs. 2 BJagdG"  # cited nowhere, so that only the draft can show it
DRAFT_NOTE = "Morgen im Kommentar nachschlagen."

PASSAGE_NAME = "Haftungsklausel des Hauses"
PASSAGE_WORD = "Vorsatz"
HOUSE_CLAUSE = (
    "Der Auftragnehmer unterhält eine Betriebshaftpflichtversicherung bei einem inländischen Versicherer. "
    "Den Versicherungsschein legt er innerhalb von 14 Tagen nach Aufforderung in Kopie vor."
)


class Decided(NamedTuple):
    """An editor's decision on the deviation that `new` in the place of `old` makes in a contract."""

    contract: str
    old: str
    new: str
    state: str
    label: str  # of the state, in a report
    note: str = ""

    @property
    def words(self) -> str:
        return self.new or self.old.strip()


FLAG_ON_CHANGE = Decided(
    "Wartungsvertrag Server Stadtbibliothek",
    "innerhalb von 30 Tagen",
    "innerhalb von 7 Tagen",
    "confirmed",
    "Flagged",
    "Eine Woche schafft die Stadtkasse nicht.",
)
FLAG_ON_GAP = Decided(
    "Wartungsvertrag Bühnentechnik Theater",
    " Die Begrenzung gilt nicht für Schäden an Leben, Körper und Gesundheit.",
    "",
    "confirmed",
    "Flagged",
    "Ohne diesen Satz ist die Klausel unwirksam.",
)
DISMISSAL = Decided(
    "Wartungsvertrag Orgel Konzertsaal", "von drei Monaten", "von sechs Monaten", "dismissed", "Dismissed"
)
VARIANT = Decided(
    "Wartungsvertrag Brandmelder Grundschule",
    "muss alle Unterlagen",
    "soll alle Unterlagen",
    "accepted",
    "Accepted as a variant",
)
DECIDED = (FLAG_ON_CHANGE, FLAG_ON_GAP, DISMISSAL, VARIANT)

PLAIN_CONTRACT = "Wartungsvertrag Aufzüge Rathaus"
TRASHED_CONTRACT = "Wartungsvertrag Turmuhr Altes Schloss"
UNCHECKED_CONTRACT = "Wartungsvertrag Pumpen Klärwerk"  # it arrives last, and its check is still waiting
UNCHECKED_CHANGE = ("nach dem Ende des Vertrags fort", "nach dem Ende des Vertrags nicht fort")

UPLOAD = """Tenor
Das Urteil des Landgerichts Musterstadt wird aufgehoben.
Gründe
1
Der Angeklagte verkaufte Gartenzwerge aus Gips als Porzellan. Das ist ein Betrug nach § 263 Abs. 1 StGB.
2
Der Vermögensschaden im Sinne des § 263 Abs. 1 StGB ist jedoch nicht beziffert.
"""
UPLOAD_NORM = "§ 263 Abs. 1 StGB"

STATUTE_TITLE = "Gesetz über Gartenzwerge"
STATUTE = f"""<?xml version="1.0" encoding="UTF-8"?>
<dokumente>
<norm><metadaten><jurabk>ZwergG</jurabk><ausfertigung-datum>2001-01-01</ausfertigung-datum>
  <langue>{STATUTE_TITLE}</langue></metadaten></norm>
<norm><metadaten><enbez>§ 1</enbez><titel>Zipfelmützen</titel></metadaten>
  <textdaten><text><Content><P>Mützen sind rot.</P></Content></text></textdaten></norm>
</dokumente>"""

"""Words by which German courts show what a sentence is doing, in every branch of law."""

import numpy as np

from chains.methods.ranker.arrays import Array
from chains.methods.ranker.terms import TERMS, terms_of

CUES = {
    "error": """rechtsfehlerhaft fehlerhaft durchgreifend Bedenken Unrecht verkannt verkennt übersehen
        lückenhaft unzutreffend stand Bestand Aufhebung aufzuheben besorgen rechtswidrig verletzt
        unzureichend widersprüchlich versäumt Änderung entfallen""",
    "approval": """rechtsfehlerfrei zutreffend beanstanden unbedenklich unbegründet erfolglos rechtmäßig
        Erfolg""",
    "reported": """sei seien habe hätte hätten könne müsse liege stehe komme bestehe ergebe handele handle
        dürfe gelte fehle führe gebe ausgeführt meint rügt beantragt trägt
        vorliege verstoße verletze geltend""",
    "interpretation": """Wortlaut Auslegung auszulegen Gesetzgeber Zweck Entstehungsgeschichte Systematik
        Drucks Gesetzesbegründung Gesetzesmaterialien Schutzzweck Regelungslücke Analogie teleologisch
        Vorschrift Regelung Norm""",
    "dispute": "umstritten streitig Schrifttum Literatur Meinung Ansicht Auffassung aA Frage bislang",
    "rule": """Rechtsprechung Rspr Voraussetzung grundsätzlich setzt voraus regelmäßig Maßstäbe Grundsätze
        Anforderungen erfordert Tatbestandsmerkmal""",
    "authority": "vgl mwN aaO Aufl",
    "costs": """Kosten Kostenentscheidung Kostenfolge Auslagen Streitwert Streitwertfestsetzung
        Gegenstandswert Vollstreckbarkeit vollstreckbar unanfechtbar Gerichtskosten Rechtsmittelbelehrung
        Nebenentscheidungen Kostenausspruch Kostentragung Wertfestsetzung Streitwertentscheidung
        Auslagenerstattung Auslagenentscheidung gerichtskostenfrei Abwendungsbefugnis Beschwerdewert
        Beschwerdegegenstand""",
    "basis": "beruht beruhen folgt folgen ergibt ergeben unanfechtbar",
    "admission": """statthaft zulässig zuzulassen Zulassung fristgerecht formgerecht eingelegt zugelassen
        Zulassungsgrund Fortbildung""",
    "disposal": """zurückzuverweisen Zurückverweisung Endentscheidung zurückverwiesen Beschlussformel
        ersichtlichen Teilerfolg aufrechterhalten""",
    "aside": "dahinstehen dahingestellt offenbleiben offen vorsorglich Hinweis weist Übrigen Ergänzend",
    "conviction": "verurteilt schuldig Verurteilung Schuldspruch freigesprochen",
}

_terms = [terms_of(words) for words in CUES.values()]
_known = np.unique(np.concatenate(_terms))
_kinds = np.column_stack([np.append(np.isin(_known, terms), False) for terms in _terms]).astype(np.float32)
_rows = np.full(TERMS, len(_known), np.int16)
_rows[_known] = np.arange(len(_known))


def cues_of(terms: Array) -> Array:
    """A row for each term, with a 1 in the column of each cue that it gives."""
    return _kinds.take(_rows.take(terms), axis=0)

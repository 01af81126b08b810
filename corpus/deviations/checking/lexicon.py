"""German words that decide what a legal sentence means. In a contract they only name and rank a change."""

from corpus.passages.mining.tokens import word_key
from corpus.text.stopwords import GERMAN

NOT, IF, EXCEPT = "=not", "=if", "=except"
MAY, CAN, MUST, SHOULD = MODALS = "=may", "=can", "=must", "=should"


def keys(listing: str) -> frozenset[str]:
    return frozenset(map(word_key, listing.split()))


_GRAMMAR = {
    NOT: "nicht kein nie niemals niemand keinesfalls keineswegs keinerlei weder ohne nirgends",
    CAN: "kann",
    MAY: "darf",
    MUST: "muss",
    SHOULD: "soll",
    IF: "wenn falls sofern soweit solange sobald vorausgesetzt Voraussetzung Maßgabe",
    EXCEPT: "außer ausgenommen Ausnahme vorbehaltlich Vorbehalt unbeschadet denn",
}

# Words that narrow or widen a statement. Those in one line can stand for each other.
_QUALIFIERS = """
    nur ausschließlich lediglich allein einzig
    mindestens wenigstens zumindest
    höchstens maximal längstens
    spätestens
    frühestens
    erst
    schriftlich Schriftform
    Textform
    mündlich
    unverzüglich sofort umgehend Verzug Verzögerung
    jederzeit
    teilweise
    vorläufig provisorisch einstweilen
    endgültig abschließend
    grob
    vorsätzlich Vorsatz
    fahrlässig Fahrlässigkeit
    schuldhaft
    wesentlich erheblich
    ausdrücklich
    unwiderruflich
    unentgeltlich kostenlos kostenfrei
    grundsätzlich regelmäßig
    möglichst
"""

# The two sides of each line are opposites.
_OPPOSITES = """
    mindestens | höchstens
    frühestens | spätestens
    mehr höher größer länger | weniger niedriger kleiner kürzer geringer
    über oberhalb übersteigt überschreitet | unter unterhalb unterschreitet
    vor bevor vorher zuvor früher vorherig Voraus | nach nachdem nachher danach später nachträglich
    ab seit nach | bis vor
    innerhalb | außerhalb
    mit | ohne
    und sowie | oder
    für zugunsten | gegen
    alle sämtliche jede | einzelne einige manche
    immer stets jederzeit | ausnahmsweise
    ganz vollständig voll insgesamt | teilweise
    auch | nur
    andere fremd | eigene derselbe gleiche selbe
    schriftlich | mündlich
    vorläufig befristet | endgültig dauerhaft
    einschließlich inklusive eingeschlossen | ausschließlich exklusive zuzüglich ausgenommen ausgeschlossen
    brutto | netto
    Vorteil Gunsten | Nachteil Lasten Ungunsten
    erlaubt gestattet zulässig zugelassen | verboten untersagt ausgeschlossen
    berechtigt Recht | verpflichtet Pflicht
    Zustimmung zustimmen zustimmt Annahme annehmen angenommen | Ablehnung ablehnen ablehnt abgelehnt
    genehmigt erteilt gewährt bewilligt | abgelehnt verweigert versagt widerrufen entzogen
    aufgehoben stattgegeben zugelassen | verworfen zurückgewiesen abgewiesen bestätigt aufrechterhalten
    verurteilt | freigesprochen
    besteht fortbesteht | entfällt erlischt verfällt
    Beginn beginnt Anfang | Ende endet Ablauf
    erhöht Erhöhung verlängert Verlängerung | gesenkt Senkung vermindert Minderung ermäßigt verkürzt
    leicht einfach | grob schwer
    Vorsatz vorsätzlich | Fahrlässigkeit fahrlässig
    unentgeltlich | kostenpflichtig entgeltlich
    Absendung Versand | Zugang Eingang Erhalt Empfang
    öffentlich | privat vertraulich
    Kunde Käufer Besteller Auftraggeber Nutzer | Verkäufer Anbieter Händler Auftragnehmer Lieferant
    wir uns unser | Sie Ihr
    Verbraucher | Unternehmer
    Kläger | Beklagte
    Gläubiger | Schuldner
    Angeklagte Beschwerdeführer | Staatsanwaltschaft Staatskasse
"""

# Before or after the same stem, these make opposites: Einfuhr and Ausfuhr. Spelled as in word keys.
OPPOSITE_PREFIXES = [
    ("", "un"), ("", "ver"), ("", "nicht"), ("", "mis"), ("", "in"), ("", "il"), ("", "ir"), ("", "auser"),
    ("ein", "aus"), ("in", "aus"), ("im", "ex"), ("an", "ab"), ("zu", "ab"), ("auf", "ab"),
    ("uber", "unter"), ("vor", "nach"), ("be", "ent"), ("mehr", "minder"), ("hochst", "mindest"),
]  # fmt: skip
OPPOSITE_ENDINGS = [("geb", "nehm"), ("pflichtig", "frei"), ("reich", "lo"), ("masig", "widrig")]

_QUALIFIER_LINES = {f"={line.split()[0]}": line for line in _QUALIFIERS.strip().splitlines()}
QUALIFIERS, GRAMMAR = frozenset(_QUALIFIER_LINES), frozenset(_GRAMMAR)
_SENSES = {key: sense for sense, line in (_GRAMMAR | _QUALIFIER_LINES).items() for key in keys(line)}

PARTS_OF_A_TEXT = keys(
    "Artikel Absatz Ziffer Nummer Buchstabe Satz Abschnitt Anhang Anlage Kapitel Teil Paragraf Klausel"
)
ARTICLES = keys("der ein zum")
INTERVALS = keys(
    "stündlich täglich wöchentlich monatlich vierteljährlich quartalsweise halbjährlich jährlich"
)
STRIKING_OUT = keys("entfällt entfallen gestrichen aufgehoben weggefallen ausgeschlossen unverbindlich")
# After the name that fills a blank, these grant, take or widen something.
LEGAL_EFFECTS = STRIKING_OUT | keys(
    """Recht Pflicht Anspruch Haftung Gewähr Gewährleistung Garantie Ausschluss Wegfall Verzicht Widerruf
    Rücktritt Kündigung Vergütung Aufpreis Zuschlag Abzug Kosten Lasten Gefahr Risiko Abruf Bedarf Wahl
    Ermessen Zustimmung Vorkasse Verfügbarkeit sämtliche jegliche beliebige künftige
    unbeschränkt unbegrenzt"""
)
FUNCTION_WORDS = frozenset(map(word_key, GERMAN))


def sense(term: str) -> str:
    """One name for all words that mean the same; any other word is its own sense."""
    return _SENSES.get(term, term)


_SIDES = [
    (frozenset(map(sense, keys(left))), frozenset(map(sense, keys(right))))
    for left, right in (line.split("|") for line in _OPPOSITES.strip().splitlines())
]
_OPPOSITE_SENSES = {(a, b) for left, right in _SIDES for a in left for b in right}
DECISIVE = frozenset(_SENSES) | keys(_OPPOSITES.replace("|", " "))


def are_opposites(one: str, other: str) -> bool:
    return _opposes(one, other) or _opposes(other, one)


def _opposes(one: str, other: str) -> bool:
    if (sense(one), sense(other)) in _OPPOSITE_SENSES:
        return True
    if min(len(one), len(other)) < 4:
        return False
    opposites = [b + one.removeprefix(a) for a, b in OPPOSITE_PREFIXES if one.startswith(a)]
    opposites += [one.removesuffix(a) + b for a, b in OPPOSITE_ENDINGS if one.endswith(a)]
    return any(other == word.replace("ss", "s") for word in opposites)  # as in the key of "Ausschluss"


def is_negative_word(term: str) -> bool:
    """Such as "unzulässig", which says the same as "nicht zulässig"."""
    return (term.startswith("un") and not term.startswith("unter") and len(term) > 5) or term.endswith(
        ("lo", "frei")
    )


def carries_content(term: str) -> bool:
    return term not in FUNCTION_WORDS and len(term) > 2

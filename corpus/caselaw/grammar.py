"""The parts of a case citation, in the styles of all federal courts.

BGH, Urteil vom 11. Oktober 2016 - XI ZR 482/15, BGHZ 212, 207 Rn. 30 - Name
└──────────── head ────────────┘   └─ docket ─┘  └─ reporter ┘ └ pin ┘
"""

import re

from corpus.text.courts import COURT
from corpus.text.dockets import BARE_DOCKET
from corpus.text.patterns import MONTHS

DASH = "[-‑–—]"

# --- The head

_MONTH = "|".join(rf"{month[:3]}(?:{month[3:]}|t?\.)" if month[3:] else month for month in MONTHS)
DATE = rf"\d\d?\. ?(?:\d\d?\. ?(?:\d{{4}}|\d\d\b)|(?:{_MONTH}) \d{{4}})"
_KIND = (
    r"(?:[Uu]rteil(?:e|en|s)?|[Bb]eschl(?:uss|uß|üsse|üssen|usses)|[Ee]ntscheidung(?:en)?|Gerichtsbescheid(?:e?s)?"
    r"|Urt\.|Beschl\.|[UB]\.(?= ?v\.))"
)
TYPE = rf"(?:[A-ZÄÖÜ][a-zäöüß]{{2,24}}?-?)??{_KIND}"  # "Kammerbeschluss", "Senatsurteil"
_NO_SEAT = rf"(?!{TYPE}|Az|Aktenzeichen|Rn|Rz|Nr|Senat|Kammer|Mitt\b|Buchholz|Gro[ßs]|(?:{_MONTH}) \d)"
_PLACE = rf"{_NO_SEAT}(?:Bad |St\. )?[A-ZÄÖÜ][a-zäöüß]+(?:-[A-ZÄÖÜ][a-zäöüß]+)?\b"
_SEAT = (
    r"(?: (?:für das Land|des Landes|des Freistaate?s|des|in))?"
    rf" (?:{_PLACE}|NRW|NW)(?: (?:am|an der|im) {_PLACE}| a\. ?M\.| \((?:Oder|Saale)\)| II?\b(?! ?[A-Z]))?"
)
_OTHER_COURTS = (
    r"EGMR|GmS-OGB|BGH|RG|RFH|BayVGH|BayVerfGH|(?:Nds|Sächs|Hess|Thür)\.? ?(?:OVG|VGH|FG|LAG|LSG)|EUGH"
    r"|Europäischen Gerichtshofs?(?: für Menschenrechte)?|Gerichtshofe?s der Europäischen \w+"
)
NAMED_COURT = rf"(?:(?:{_OTHER_COURTS})\b|(?:[A-Z][\w-]+ische[nrs]? )?{COURT}(?:e?s)?\b(?:{_SEAT})?)"
_ORDINAL = r"(?:\d\d?[a-z]?\.|[IVX]+a?\.|Ersten|Zweiten|Großen|Gemeinsamen|erkennenden|beschließenden)"
_BENCH = rf"(?:{_ORDINAL} )*(?:[A-ZÄÖÜ][\w-]*)?(?:[Ss]enate?s?|[Kk]ammer)(?: für [A-ZÄÖÜ]\w+)?"
_SHORT_NAME = (
    rf"(?: \(\w+\)| {DASH} ?[A-Z]\w{{1,6}} ?{DASH}| [\[<] ?[\w-]+ ?[\]>])?"  # "Bundesfinanzhofs (BFH)"
)
_OF = r" (?:des|der) "
_PARTIES = r"[^,;()]{2,50}(?: ?/ ?| c\. | v\. | gegen )(?!\d)[^,;()]{2,50}"
_LABEL = r"(?:(?:zum |unter dem )?(?:Az\.?|Aktenzeichen)|Rs\.|Rechtssachen?|Verfahren|Nr\.):?"
HEAD = re.compile(
    rf"(?<![\w-])(?=[A-ZÄÖÜ\d]|v[o.])"
    rf"(?:(?P<court>{NAMED_COURT}|Senat\b){_SHORT_NAME}(?:,? ?{DASH}? ?{_BENCH}(?: {DASH})?)?"
    rf"(?:, {_PARTIES})?(?:,? |-| hat (?:mit|durch|im|in seinem) | mit | \())?"
    rf"(?:(?P<type>{TYPE})(?:{_OF}{_BENCH}){{0,2}}"
    r"(?: der obersten Gerichtshöfe des Bundes)?"
    rf"(?:{_OF}(?P<its_court>{NAMED_COURT}){_SHORT_NAME}| (?P<court_behind>{NAMED_COURT}))?"
    rf"(?: {DASH} [^-–]{{3,40}} {DASH}"
    r"|(?<=EuGH-Urteil) [A-Z][\w .-]{2,40}?)?,? )?"
    rf"(?:(?:vom |v\. ?)?(?P<date>{DATE}))?"
    rf"(?:, (?:{_PARTIES}|[A-Z][\w .-]{{2,30}})(?=, (?:Rs\. )?[CT] ?-))?"
    rf"(?:[ ,(]|{DASH})*(?:in |(?:BVerwG|OVG|VG) )?(?:{_LABEL}(?:[ (]|{DASH})*)?$"
)

# --- What identifies a decision

DOCKET = (
    rf"{BARE_DOCKET}(?:\.[A-Z]{{1,3}}\b| ?\([A-Z]\w?\))?"
    rf"(?: (?:[A-Z]{{1,3}}|Kg)(?= {DASH}|[,;)]| \(| [a-z]|\.?$)(?:, [A-Z]\b(?![.\w]))*)?"
)
ECLI = r"(?:ECLI ?: ?[A-Z]{2}|EU) ?: ?\w+ ?: ?\d{4} ?: ?\w+(?:\.\w+)*"
_REPORTERS = {
    "BVerfG": "BVerfGE BVerfGK",
    "BGH": "BGHZ BGHSt BGHR",
    "BVerwG": "BVerwGE Buchholz",
    "BFH": "BFHE BFH/NV BStBl",
    "BAG": "BAGE",
    "BSG": "BSGE SozR",
    "BPatG": "BPatGE",
    "RG": "RGZ RGSt",
    "BayObLG": "BayObLGZ BayObLGSt",
    "EuGH": "Slg",
    "": "EFG OLGZ OVGE LVerfGE BeckRS",  # of many courts
}
COURT_OF_REPORTER = {reporter: court for court, names in _REPORTERS.items() for reporter in names.split()}
# An abbreviation has a second capital: "NJW", "NStZ-RR", "VersR". The few others are listed.
_JOURNAL = (  # part I of the BStBl prints decrees
    r"(?:BFH ?/ ?NV|BStBl\.?(?: III?)?|GRUR[ -](?:Int|Prax)\.?|(?:Mitt|Slg|Rpfleger)\.?|wistra"
    r"|[A-ZÄÖÜ][a-zäöü]{0,6}[A-ZÄÖÜ][A-Za-zÄÖÜäöü]{0,8}(?:-[A-Z]\w{1,6})?\.?)"
)
VOLUME = r"\d{1,4}(?: III?)?, ?(?:S\.? ?|I{1,2} ?- ?)?\d{1,7}\b(?!/|\.\d)"
IN_JOURNAL = rf"(?P<journal>{_JOURNAL}) {VOLUME}"
BY_SUBJECT = (  # filed under a statute and a serial number
    r"(?:SozR|Buchholz|AP|EzA|LM|LAGE|BGHZ? ?R)\b"
    r"[^;()]{1,70}?(?:\([^()]{1,12}\)[^;()]{0,30}?)?Nr\.? ?\d+[a-z]?\b"
    r"|BGHR [^;()]{3,60}?[a-zäöüß]{3} \d{1,3}\b"
)
SAME_PLACE = r"(?:a\. ?a\. ?O\b\.?|aaO\b(?:\.(?= ?[,;)]| R))?|ebenda\b|ebd\.)"

# --- What may follow

_NUMBER = r"\d{1,5}[a-z]?\b(?![/]|\.\d|\. ?\d\d?\. ?\d)(?: ?ff?\b\.?)?"
_NUMBERS = rf"{_NUMBER}(?:(?:, | und | bis | ?- ?)(?!{BARE_DOCKET}|{DATE}){_NUMBER})*"
_OUTLINE = r"(?:[A-Z]|[IVX]+|\d\d?|[a-h]{1,3}|\(\w{1,3}\))(?:[.)]|\b|(?<=\)))"
_JOINT = rf"(?:[ ,=]|{DASH})*"
SEQUEL = re.compile(
    rf"{_JOINT}(?:[(\[] ?)?"
    rf"(?:in |(?:m\. ?w\. ?N\.|mwN), |und (?={BARE_DOCKET}|SozR|Rn)|bei [A-Z]\w+,? )?(?:"
    rf"(?:{_LABEL} )?(?P<docket>{DOCKET})"
    rf"|(?P<ecli>{ECLI})(?:[\w. ]{{1,30}}(?= \]))?"
    rf"|{_PARTIES}(?=(?:, | {DASH} )(?:Rn|Z|§))"
    rf"|(?P<reporter>{BY_SUBJECT}|{IN_JOURNAL})"
    rf"|(?:Rn|Rz|Tz|Rdnr|RdNr|Rdn|Rnd|Randnr|Nr|Z|Ziff)n?\.? ?(?P<margin>{_NUMBERS})"
    rf"|(?:S\.? ?|§§? )?(?!{DATE}){_NUMBERS}"
    rf"|< ?(?P<bracketed>[^<>]{{1,60}})>"
    rf"|(?:zu|unter)(?: ?{_OUTLINE})+(?: der (?:Entscheidungsg|G)ründe)?"
    rf"|{SAME_PLACE}|[Jj]uris\b|nv\b|n\. ?v\.|u\. ?a\.|ua\b\.?|ff?\.|Leitsatz\b|L[sS]\b\.?"
    r"|vorgesehen für B\w+(?: und SozR)?"
    r"|(?:(?:mwN, )?auch )?(?:zur Veröffentlichung|für (?=B\w+[EZ]|BGHSt|SozR))"
    r"[^;()]{0,70}?(?:vorgesehen|bestimmt)"
    r"|nicht veröffentlicht|(?:nicht )?rechtskräftig|\[[^\[\]]{1,80}\]"
    r")"
)
CLOSING = re.compile(rf"(?: ?{DASH})? ?[)\]]")
NAME = re.compile(
    rf",? ?{DASH} (?P<name>[^;()]{{2,90}}?)(?: {DASH})?(?= ?[;)]|,? (?:m\. ?w\. ?N|mwN|jew)|, [a-z]|\.?$)"
)
CLOSING_DASH = re.compile(rf" ?{DASH}(?= |[,;).]|$)")
NEXT_VOLUME = re.compile(rf"; ({VOLUME})")  # "BVerfGE 50, 244; 81, 138"

# Between two citations of one list.
LIST_GOES_ON = re.compile(
    r"(?:[ ,;.:]|und|sowie|vgl|s\.|siehe|auch|ferner|zuletzt|ebenso|so|etwa|dazu|nur|bereits|noch"
    r"|jew(?:eils)?|m\. ?w\. ?N|mwN|st\. ?Rspr|stRspr)+"
)
LIST_BEGINS = re.compile(r"(?:\(|\bvgl\.?(?: \w+)? )$")

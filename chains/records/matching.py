"""Whether a reference means a stored decision. No Django."""

from dataclasses import replace
from enum import Enum, auto

from corpus.caselaw.citation import CaseReference
from corpus.text.courts import court_key, court_of_docket, lacks_seat


class Agreement(Enum):
    NONE = auto()
    SAME = auto()
    PROBABLE = auto()  # it gives no number, and court and date agree
    OTHER_COURT = auto()  # all else agrees, so one of the two has a slip
    OTHER_DATE = auto()


def agreement(named: CaseReference, stored: CaseReference) -> Agreement:
    """Each court counts its own cases, so a docket number alone says little."""
    if named.keys.isdisjoint(stored.keys):
        return Agreement.NONE
    is_unique = not replace(named, docket="").keys.isdisjoint(stored.keys)  # by ECLI or reporter
    courts_differ = CaseReference(named.court).contradicts(CaseReference(stored.court))
    has_dates = bool(named.date and stored.date)
    names_court = all(each.court and not lacks_seat(each.court) for each in (named, stored))
    is_certain = is_unique or bool(court_of_docket(named.docket))
    if courts_differ:
        is_slip = is_certain or (has_dates and named.date == stored.date)
        return Agreement.OTHER_COURT if is_slip else Agreement.NONE
    if has_dates and named.date != stored.date:
        return Agreement.OTHER_DATE if is_certain or names_court else Agreement.NONE
    is_same = not named.contradicts(stored) and (is_certain or names_court or has_dates)
    return Agreement.SAME if is_same else Agreement.NONE


def may_mean(named: CaseReference, stored: CaseReference) -> bool:
    """By court and date alone, as a criminal Tenor names the judgment below."""
    types = {named.decision_type, stored.decision_type}
    return (
        bool(named.court and named.date and not lacks_seat(named.court))
        and (court_key(named.court), named.date) == (court_key(stored.court), stored.date)
        and not types >= {"Urteil", "Beschluss"}
    )

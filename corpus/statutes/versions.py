"""Chooses the stored wording of a law for a decision, and says where that is not the law as it stood."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from corpus.statutes.models import StatuteVersion


@dataclass(frozen=True)
class DatedVersion:
    version: StatuteVersion
    day: str = ""  # the decision's, if it has one

    @property
    def is_later_law(self) -> bool:
        return bool(self.day) and self.version.enacted > self.day

    @property
    def is_later_wording(self) -> bool:
        return bool(self.day) and self.version.changed > self.day

    @property
    def may_be_outdated(self) -> bool:
        """Whether the decision falls between two imports, so that amendments may be missing."""
        return not self.version.is_current and self.day > _last_seen(self.version)

    @property
    def caveat(self) -> str:
        """A few words to put before a heading."""
        if self.is_later_law:
            return _("Later law (%(year)s)") % {"year": self.version.enacted[:4]}
        if self.is_later_wording:
            return _("Later wording (%(year)s)") % {"year": self.version.changed[:4]}
        if self.may_be_outdated and self.version.changed:
            return _("Wording of %(year)s") % {"year": self.version.changed[:4]}
        return ""

    @property
    def warning(self) -> str:
        if self.is_later_law:
            words = _(
                "This law was enacted on %(date)s, after the decision. The court applied an earlier one."
            )
            return words % {"date": _shown(self.version.enacted)}
        if self.is_later_wording:
            words = _(
                "This law was changed on %(date)s, after the decision. It may have read differently then."
            )
        elif self.may_be_outdated and self.version.changed:
            words = _(
                "This is the wording of %(date)s. The law may have been changed again before the decision."
            )
        else:
            return ""
        return words % {"date": _shown(self.version.changed)}


def versions_on(laws: Collection[str], date: datetime.date | None) -> dict[str, DatedVersion]:
    """For each of these laws that is imported, the version nearest to the date. Without one, the latest."""
    stored = StatuteVersion.objects.filter(law__in=laws)
    if date is None:
        return {version.law: DatedVersion(version) for version in stored.current()}
    return {
        law: DatedVersion(_nearest(list(versions), date), date.isoformat())
        for law, versions in groupby(stored, key=attrgetter("law"))
    }


def _nearest(versions: list[StatuteVersion], date: datetime.date) -> StatuteVersion:
    """Of the last version before the date and the first one after it. They come oldest first."""
    day = date.isoformat()
    before = [version for version in versions if version.changed <= day]
    after = next((version for version in versions if version.changed > day), None)
    if not before:
        return versions[0]
    # An amendment often takes effect in stages, so several wordings can bear its date.
    stages = [version for version in before if version.changed == before[-1].changed]
    earlier = next((stage for stage in reversed(stages) if stage.published <= day), stages[0])
    if after is None or after.enacted > day or not earlier.published:
        return earlier
    since = date - datetime.date.fromisoformat(_last_seen(earlier))
    return earlier if since <= datetime.date.fromisoformat(after.changed) - date else after


def _last_seen(version: StatuteVersion) -> str:
    """The last day on which this wording is known to have held."""
    return max(version.changed, version.published)


def _shown(day: str) -> str:
    return date_format(datetime.date.fromisoformat(day), "SHORT_DATE_FORMAT")

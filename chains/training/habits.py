"""The house's habits and settings as they stand now. Learned habits are counted anew, and never stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import cast
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Cast, Coalesce, NullIf

from chains.methods.habits.fields import field_of
from chains.methods.habits.habit import Habit, Rule, Status
from chains.methods.habits.learning import Observation, survey
from chains.methods.preferences import Preferences
from chains.models import Chain, Review
from chains.training.models import HabitRuling, TrainingConfig
from chains.training.scopes import OPEN, sources
from corpus.events import Event
from corpus.models import Document, User
from corpus.models.fields import NormsField

LATEST = 1000  # approvals, and as many printed chains: what is rarer than that is left to the model
CACHED_SCOPES = 64


@dataclass(frozen=True)
class HabitsOutdated(Event):
    """What habits are counted from has changed, or a setting has."""


@dataclass(frozen=True)
class PrintedChainsWanted(Event):
    """These need a suggestion now: once a model has learned them, it no longer shows where it differed."""

    keys: list[int]


def all_habits(scope: int, config: TrainingConfig) -> list[Habit]:
    """The ended ones too. They are counted once for each state of the chains, in each process."""
    collections = tuple(sources(scope).order_by("pk").values_list("pk", flat=True))
    return _counted(scope, collections, config.habits_state)


def recount() -> None:
    TrainingConfig.objects.update(habits_state=uuid4())
    HabitsOutdated().publish()


def compare_printed_chains(scopes: list[int]) -> None:
    keys: set[int] = set()
    for scope in scopes:
        own = tuple(sources(scope).values_list("pk", flat=True)) if scope == OPEN else (scope,)
        latest = _latest(Chain.Origin.PRINTED, own)
        compared = latest.values_list("chain", "chain__suggestion")[:LATEST]
        keys |= {key for key, suggestion in compared if suggestion is None}
    PrintedChainsWanted(sorted(keys)).publish()


@transaction.atomic
def decide(scope: int, rule: Rule, status: Status | None, user: User) -> None:
    """Write, confirm or end a habit. With None, the chains decide again."""
    TrainingConfig.locked()
    own = rulings(scope) if scope == OPEN else HabitRuling.objects.filter(collection=scope)
    own.filter(rule=rule).delete()
    if status:
        HabitRuling.objects.create(collection_id=scope or None, rule=rule, status=status, user=user)
    recount()


@transaction.atomic
def set_preferences(preferences: Preferences) -> None:
    config = TrainingConfig.locked()
    config.chain_length, config.leading_first = preferences.length, preferences.leading_first
    config.save(update_fields=["chain_length", "leading_first"])
    recount()


def rulings(scope: int) -> QuerySet[HabitRuling]:
    """Of two on one rule, the later in this order stands."""
    made = HabitRuling.objects.filter(Q(collection=None) | Q(collection__in=sources(scope)))
    return made.order_by(Case(When(collection=scope, then=1), default=0), "pk")


@lru_cache(maxsize=CACHED_SCOPES)
def _counted(scope: int, collections: tuple[int, ...], state: UUID) -> list[Habit]:
    decisions: dict[object, Observation] = {}  # several files of one decision are one case
    for identity, observation in _observed(scope, collections):
        decisions.pop(identity, None)
        decisions[identity] = observation
    decided = {ruling.rule: cast(Status, ruling.status) for ruling in rulings(scope)}
    return survey(list(decisions.values()), decided)


def _observed(scope: int, collections: tuple[int, ...]) -> Iterator[tuple[object, Observation]]:
    """The oldest first. Approvals outrank printed chains, and a restricted collection's own the house's."""
    groups = [tuple(key for key in collections if (key == scope) is is_own) for is_own in (False, True)]
    # What the editor was shown stays on record, while the stored suggestion may have been replaced since.
    suggested = Coalesce(
        "chain__suggestion__before_habits",
        NullIf("suggested", Value((), NormsField())),
        "chain__suggestion__norms",
        output_field=NormsField(),
    )
    for rank, (origin, group) in enumerate(product((Chain.Origin.PRINTED, Chain.Origin.APPROVED), groups)):
        rows = _latest(origin, group).values_list(
            *(f"chain__document__{name}" for name in ("date", "pk", "court", "docket")),
            Cast(suggested, TextField()),
            Cast("chain__gold", TextField()),
        )
        for date, key, court, docket, *chains in reversed(list(rows[:LATEST])):
            yield (date, docket) if date and docket else key, _observation(key, rank, court, docket, *chains)


def _latest(origin: Chain.Origin, collections: tuple[int, ...]) -> QuerySet[Review]:
    """The entries in the history that gave decisions their gold chains, the latest first."""
    kept = Document.objects.filter(
        pk=OuterRef("chain"),
        collection__in=collections,
        deleted_at=None,
        kind=Document.Kind.DECISION,
        has_text=True,
    )
    reviews = Review.objects.filter(Exists(kept), action=origin.value, chain__origin=origin)
    return reviews.order_by("-created_at", "-pk")


@lru_cache(maxsize=8 * LATEST)
def _observation(
    key: int, rank: int, court: str, docket: str, suggested: str | None, gold: str
) -> Observation:
    """From the chains as they are stored, so that a recount reads and compares only what is new."""
    read = NormsField().to_python
    return Observation(field_of(court, docket), read(suggested) or (), read(gold), key, rank)

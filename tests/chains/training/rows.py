"""Made-up decisions as JSON Lines rows, and ways to put a model in place."""

import io
import json

from django.core.management import call_command
from django.test import Client

from chains.methods.contract import Case
from chains.methods.fingerprints import Fingerprint
from chains.methods.holdout import held_out
from chains.review import reviewing
from chains.training import versions
from chains.training.runs import train
from juver.api.models import Token
from tests.chains.methods.decisions import COSTS, DAY, TOPICS, TORT, body, example

NONSENSE = "§ 1 BJagdG"


def row(number, **changes):
    decision = example(number)
    return {
        "id": f"case-{number}",
        "court": "BGH",
        "date": DAY.isoformat(),
        "docket": decision.case.docket,
        "text": "Gründe\n" + decision.case.body.text,
        "chain": ", ".join(norm.text for norm in decision.chain),
    } | changes


def _is_held_out(number, court="BGH"):
    return bool(
        held_out(
            [Fingerprint.of(Case(body(TOPICS[0][0]), court, date=DAY, docket=example(number).case.docket))]
        )
    )


HELD = [number for number in range(200) if _is_held_out(number)]
REST = [number for number in range(200) if number not in HELD]
CORPUS = [row(number) for number in REST[:12] + HELD[:4]]


def held_at(court):
    """Numbers of tort decisions that are held out if they are that court's."""
    return [number for number in range(0, 200, 3) if _is_held_out(number, court)]


def make_live(method, **options):
    version = train(method, options)
    versions.activate(version, None)
    return version


def torts(count):
    """Decisions without a chain, each of which cites the costs too."""
    return [row(3 * number, chain="") for number in range(count)]


def without_costs(documents, editor):
    for document in documents:
        reviewing.approve(document.chain, editor, reviewing.WorkingCopy(0, (TORT,), suggested=(TORT, COSTS)))


def api(user):
    return Client(headers={"Authorization": f"Bearer {Token.issue(user, 'test')}"})


def command(*arguments):
    printed = io.StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue()


def json_command(*arguments):
    return [json.loads(line) for line in command(*arguments, "--json").splitlines()]

"""Slows down the guessing of passwords."""

from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from corpus.models import FailedLogin

WINDOW = timedelta(minutes=15)
# The wider limits are higher, so that one guesser can hardly lock out a person or a whole office.
TRIES_OF_ONE = 5
TRIES_OF_A_NAME = 50
TRIES_OF_AN_ADDRESS = 100


def admit(username: str, address: str) -> bool:
    """Count a try as failed until `forgive` is called, so that many at once gain nothing."""
    name = _digest(username)
    FailedLogin.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    attempt = FailedLogin.objects.create(name=name, address=address)
    tries = FailedLogin.objects
    is_admitted = (
        tries.filter(name=name, address=address).count() <= TRIES_OF_ONE
        and tries.filter(name=name).count() <= TRIES_OF_A_NAME
        and tries.filter(address=address).count() <= TRIES_OF_AN_ADDRESS
    )
    if not is_admitted:
        attempt.delete()  # or trying would prolong the wait
    return is_admitted


def forgive(username: str) -> None:
    FailedLogin.objects.filter(name=_digest(username)).delete()


def _digest(username: str) -> str:
    return salted_hmac("login", username.casefold(), algorithm="sha256").hexdigest()

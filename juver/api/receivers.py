from corpus.events import LoginsEnded, receiver


@receiver(LoginsEnded)
def revoke_tokens(event: LoginsEnded) -> None:
    for token in event.person.tokens.all():
        token.revoke(event.by)

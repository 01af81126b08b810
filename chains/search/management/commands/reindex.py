from typing import Any

from chains.search.index import rebuild
from chains.search.models import Entry
from corpus.management.base import JuverCommand


class Command(JuverCommand):
    help = "Make the search index anew"

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild(self.progress)
        count = Entry.objects.count()
        self.answer({"indexed": count}, f"Documents in the index: {count}.")

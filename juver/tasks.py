"""The modules that declare tasks. A worker imports this, and so knows each task by its name."""

# ruff: noqa: F401
import chains.records.annotating
import chains.search.fulltext
import chains.search.index
import chains.suggestions.suggesting
import chains.training.schedule
import corpus.deviations.backlog
import corpus.ingest.archives
import corpus.ingest.uploads
import corpus.passages.drawings
import corpus.passages.runs
import corpus.passages.withdrawing
import corpus.sample.loading
import corpus.statutes.importing
import corpus.trash.deletion

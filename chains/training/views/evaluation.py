"""The evaluation page."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from chains.training import charts, schedule
from chains.training.scores import LISTED, RANKS, ModelScores, scores_by_model
from chains.training.statistics import CorpusSummary, acceptance
from corpus.accounts.access import Request, editors_only
from corpus.models import Collection

THOUSANDS_OF_WORDS = (0, 1, 2, 3, 4, 5, 6, 7, 8)
CHAIN_LENGTHS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)


@editors_only
def evaluation(request: Request) -> HttpResponse:
    collections = Collection.objects.visible_to(request.user)
    table, accepted = scores_by_model(collections), acceptance(collections)
    context = {
        "jobs": schedule.recent_jobs(schedule.evaluation),
        "rows": [(model_scores, model_scores.overall()) for model_scores in table],
        "ranks": RANKS,
        "acceptance": accepted,
        "timeline": charts.timeline(accepted.periods) if accepted.periods else None,
        **_one_model(table, request.GET.get("model", "")),
        **_corpus(CorpusSummary.of(collections)),
    }
    return render(request, "training/evaluation.html", context)


@require_POST
@editors_only
def run(request: Request) -> HttpResponse:
    schedule.evaluate_later(request.user)
    return redirect("training:evaluation")


def _one_model(table: Sequence[ModelScores], name: str) -> dict[str, Any]:
    scored = {model_scores.model: model_scores for model_scores in table if model_scores.by_court}
    if not scored:
        return {}
    chosen = scored.get(name) or next(iter(scored.values()))
    missed, added = map(charts.bars, chosen.mistakes())
    return {"models": list(scored), "chosen": chosen, "missed": missed, "added": added}


def _corpus(statistics: CorpusSummary | None) -> dict[str, Any]:
    if statistics is None:
        return {}
    *thousands, longest_texts = THOUSANDS_OF_WORDS
    *lengths, longest_chains = CHAIN_LENGTHS
    return {
        "counted_at": statistics.counted_at,
        "corpus": statistics.summary(),
        "words": charts.histogram(
            statistics.words,
            [1000 * edge for edge in THOUSANDS_OF_WORDS],
            [*(f"{edge}–{edge + 1}" for edge in thousands), f"{longest_texts}+"],
        ),
        "chain_lengths": charts.histogram(
            statistics.chain_lengths, CHAIN_LENGTHS, [*map(str, lengths), f"{longest_chains}+"]
        ),
        "laws": charts.bars(statistics.laws.most_common(LISTED)),
        "sections": charts.bars(statistics.sections.most_common(LISTED)),
    }

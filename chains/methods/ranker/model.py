"""The ranker behind the contract of all methods."""

import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from chains.methods.contract import Candidate, Case, Example, SuggestedChain, Training
from chains.methods.files import OtherFormat
from chains.methods.ranker.arrays import nest, part
from chains.methods.ranker.decoding import chain_length, in_order, named_parts
from chains.methods.ranker.encoder import DecisionEncoder
from chains.methods.ranker.evidence import evidence_for
from chains.methods.ranker.finetuning import finetune
from chains.methods.ranker.precedents import Precedents
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.retrieval import Retrieval
from chains.methods.ranker.scorer import Scorer
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress, silent

FORMAT = 4
FILE = "ranker.npz"
STARTER = Path(__file__).parent / "starter"
MAX_CANDIDATES = 12  # sections among the candidates, unless the chain itself is longer
MIN_CANDIDATE_PROBABILITY = 0.02  # a lesser one is not worth an editor's glance
BATCH = 16  # decisions that pass through a stage together


@dataclass(frozen=True)
class Ranker:
    encoder: DecisionEncoder
    precedents: Precedents
    scorer: Scorer

    @staticmethod
    @cache
    def starter() -> "Ranker":
        return Ranker.load(STARTER)

    @classmethod
    def train(cls, examples: Sequence[Example], training: Training) -> "Ranker":
        return cls.starter().finetuned(examples, training.progress)

    def finetuned(self, examples: Sequence[Example], progress: Progress = silent) -> "Ranker":
        """This starter model, and what the examples add to it."""
        return Ranker(*finetune(self.encoder, self.precedents, self.scorer, examples, progress))

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        """A score is the probability that the norm's § or Artikel belongs in the chain."""
        suggestions: list[SuggestedChain] = []
        for start in range(0, len(cases), BATCH):
            decisions = [PreprocessedDecision.of(case) for case in cases[start : start + BATCH]]
            encodings = [self.encoder.encode(decision) for decision in decisions]
            retrievals = [self.encoder.retrieve(encoded, self.precedents) for encoded in encodings]
            suggestions += map(self._suggestion, retrievals)
        return suggestions

    def _suggestion(self, retrieval: Retrieval) -> SuggestedChain:
        remembered = bool(self.precedents.fingerprint_index.matches(retrieval.encoded.decision.fingerprint))
        if not retrieval.candidates:
            return SuggestedChain((), (), remembered)
        features = self.scorer.rerank_candidates(retrieval)
        probabilities = expit(self.scorer.rerank(features))
        order = np.argsort(-probabilities, kind="stable")
        sections, probabilities = [features.nodes[row] for row in order], probabilities[order]
        length = chain_length(probabilities, retrieval.encoded.decision.other_court)
        likely = int((probabilities >= MIN_CANDIDATE_PROBABILITY).sum())
        if not (offered := min(max(length + 2, MAX_CANDIDATES), likely)):
            return SuggestedChain((), (), remembered)
        sections, probabilities = sections[:offered], probabilities[:offered]
        named = named_parts(retrieval, self.scorer, sections)
        ranked = [
            [Candidate(norm, score, evidence) for norm in named[section]]
            for section, score, evidence in zip(
                sections,
                probabilities.tolist(),
                evidence_for(retrieval, sections, probabilities),
                strict=True,
            )
        ]
        chain = in_order([candidate for group in ranked[:length] for candidate in group], self.precedents)
        return SuggestedChain(chain, tuple(candidate for group in ranked for candidate in group), remembered)

    def save(self, folder: Path) -> None:
        """Whole, starter included: a later release with another starter leaves this model as it is."""
        stored = nest(
            encoder=self.encoder.to_arrays(),
            precedents=self.precedents.to_arrays(),
            scorer=self.scorer.to_arrays(),
        )
        np.savez_compressed(folder / FILE, allow_pickle=False, format=FORMAT, **stored)

    @classmethod
    def load(cls, folder: Path) -> "Ranker":
        try:
            with np.load(folder / FILE, allow_pickle=False) as stored:
                if stored["format"] != FORMAT:
                    raise OtherFormat
                return cls(
                    DecisionEncoder.from_arrays(part(stored, "encoder")),
                    Precedents.from_arrays(part(stored, "precedents")),
                    Scorer.from_arrays(part(stored, "scorer")),
                )
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise Refusal(Message("The model file is missing or damaged.")) from error

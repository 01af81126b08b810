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
from chains.methods.ranker.adapting import adapted
from chains.methods.ranker.arrays import nest, part
from chains.methods.ranker.composing import chain_length, in_order, named_parts
from chains.methods.ranker.evidence import evidence_for
from chains.methods.ranker.judge import Judge
from chains.methods.ranker.precedents import Precedents
from chains.methods.ranker.reader import Reader
from corpus.text.messages import Message, Refusal
from corpus.text.progress import Progress, silent

FORMAT = 1
FILE = "ranker.npz"
STARTER = Path(__file__).parent / "starter"
OFFERED = 12  # sections among the candidates, unless the chain itself is longer


@dataclass(frozen=True)
class Ranker:
    reader: Reader
    precedents: Precedents
    judge: Judge

    @staticmethod
    @cache
    def starter() -> "Ranker":
        return Ranker.load(STARTER)

    @classmethod
    def train(cls, examples: Sequence[Example], training: Training) -> "Ranker":
        return cls.starter().taught(examples, training.progress)

    def taught(self, examples: Sequence[Example], progress: Progress = silent) -> "Ranker":
        """This starter model, and what the examples add to it."""
        return Ranker(self.reader, *adapted(self.reader, self.precedents, self.judge, examples, progress))

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        """A score is the probability that the norm's § or Artikel belongs in the chain."""
        return [self._suggestion(case) for case in cases]

    def _suggestion(self, case: Case) -> SuggestedChain:
        inquiry = self.reader.inquire(self.reader.study(case), self.precedents)
        remembered = bool(self.precedents.memory.matches(inquiry.study.digest.mark))
        if not inquiry.candidates:
            return SuggestedChain((), (), remembered)
        look = self.judge.shortlist(inquiry)
        likely = expit(self.judge.sections(look))
        order = np.argsort(-likely, kind="stable")
        sections, likely = [look.nodes[row] for row in order], likely[order]
        length = chain_length(sections, likely)
        offered = max(length + 2, OFFERED)
        sections, likely = sections[:offered], likely[:offered]
        named = named_parts(inquiry, self.judge, sections)
        ranked = [
            [Candidate(norm, score, evidence) for norm in named[section]]
            for section, score, evidence in zip(
                sections, likely.tolist(), evidence_for(inquiry, sections, likely), strict=True
            )
        ]
        chain = in_order([candidate for group in ranked[:length] for candidate in group], inquiry)
        return SuggestedChain(chain, tuple(candidate for group in ranked for candidate in group), remembered)

    def save(self, folder: Path) -> None:
        """Whole, starter included: a later release with another starter leaves this model as it is."""
        stored = nest(
            reader=self.reader.stored(), precedents=self.precedents.stored(), judge=self.judge.stored()
        )
        np.savez_compressed(folder / FILE, allow_pickle=False, format=FORMAT, **stored)

    @classmethod
    def load(cls, folder: Path) -> "Ranker":
        try:
            with np.load(folder / FILE, allow_pickle=False) as stored:
                if stored["format"] != FORMAT:
                    raise Refusal(
                        Message("This model was saved by another version of Juver. Train it again.")
                    )
                return cls(
                    Reader.restored(part(stored, "reader")),
                    Precedents.restored(part(stored, "precedents")),
                    Judge.restored(part(stored, "judge")),
                )
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise Refusal(Message("The model file is missing or damaged.")) from error

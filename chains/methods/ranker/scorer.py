"""The scoring stages: the starter's networks, and the residual models on top of them."""

from dataclasses import dataclass
from typing import Self

from chains.methods.ranker.arrays import Stored, nest, part
from chains.methods.ranker.candidates import CandidateFeatures, prerank_features, rerank_features
from chains.methods.ranker.residual import ResidualModel
from chains.methods.ranker.retrieval import Retrieval


@dataclass(frozen=True)
class Scorer:
    prerank: ResidualModel
    rerank: ResidualModel
    parts: ResidualModel

    def rerank_candidates(self, retrieval: Retrieval) -> CandidateFeatures:
        preranked = prerank_features(retrieval)
        return rerank_features(retrieval.encoded.decision, preranked, self.prerank(preranked))

    def to_arrays(self) -> Stored:
        return nest(
            prerank=self.prerank.to_arrays(), rerank=self.rerank.to_arrays(), parts=self.parts.to_arrays()
        )

    @classmethod
    def from_arrays(cls, stored: Stored) -> Self:
        return cls(
            *(ResidualModel.from_arrays(part(stored, name)) for name in ("prerank", "rerank", "parts"))
        )

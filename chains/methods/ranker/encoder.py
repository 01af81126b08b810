"""Turns a decision into a query. Only a large archive refits it, and only for its own fields of law."""

from dataclasses import dataclass, replace

import numpy as np

from chains.methods.ranker.arrays import Stored, nest, part
from chains.methods.ranker.encoded import EncodedDecision
from chains.methods.ranker.network import MlpEnsemble
from chains.methods.ranker.precedents import Precedents
from chains.methods.ranker.preprocessing import PreprocessedDecision
from chains.methods.ranker.retrieval import Retrieval
from chains.methods.ranker.salience import SalienceModel, TermVocabulary
from chains.methods.ranker.statutes import Statutes
from chains.methods.ranker.topic import topic_of


@dataclass(frozen=True)
class DecisionEncoder:
    vocabulary: TermVocabulary
    statutes: Statutes
    salience_model: SalienceModel
    topic: MlpEnsemble
    refitted: "DecisionEncoder | None" = None
    refitted_fields: frozenset[int] = frozenset()

    def _responsible(self, decision: PreprocessedDecision) -> "DecisionEncoder":
        return self.refitted if self.refitted and decision.field in self.refitted_fields else self

    def encode(self, decision: PreprocessedDecision) -> EncodedDecision:
        encoder = self._responsible(decision)
        salience = encoder.salience_model.predict(decision, encoder.vocabulary, self.statutes)
        return EncodedDecision(decision, salience, encoder.vocabulary, self.statutes)

    def retrieve(self, encoded: EncodedDecision, precedents: Precedents) -> Retrieval:
        own, network = (
            precedents.own_rows(encoded.decision.fingerprint),
            self._responsible(encoded.decision).topic,
        )
        return Retrieval(encoded, precedents, own, topic_of(encoded, precedents, own, network))

    def to_arrays(self) -> Stored:
        fields = {"refitted_fields": np.array(sorted(self.refitted_fields), int)}
        refitted = self.refitted._fitted_arrays() if self.refitted else {}
        return self._fitted_arrays() | nest(statutes=self.statutes.to_arrays(), refitted=refitted) | fields

    def _fitted_arrays(self) -> Stored:
        return nest(
            vocabulary={
                "terms": self.vocabulary.terms,
                "document_frequency": self.vocabulary.document_frequency,
            },
            salience_model=self.salience_model.to_arrays(),
            topic=self.topic.to_arrays(),
        )

    @classmethod
    def from_arrays(cls, stored: Stored) -> "DecisionEncoder":
        statutes = Statutes.from_arrays(part(stored, "statutes"))

        def fitted(arrays: Stored) -> DecisionEncoder:
            return cls(
                TermVocabulary(**part(arrays, "vocabulary")),
                statutes,
                SalienceModel(**part(arrays, "salience_model")),
                MlpEnsemble(**part(arrays, "topic")),
            )

        refitted = part(stored, "refitted")
        return replace(
            fitted(stored),
            refitted=fitted(refitted) if refitted else None,
            refitted_fields=frozenset(stored["refitted_fields"].tolist()),
        )

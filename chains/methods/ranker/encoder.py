"""Turns a decision into a query. Fine-tuning leaves it frozen, so indexed precedents stay valid."""

from dataclasses import dataclass
from typing import Self

from chains.methods.contract import Case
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

    def encode(self, case: Case) -> EncodedDecision:
        decision = PreprocessedDecision.of(case)
        salience = self.salience_model.predict(decision, self.vocabulary, self.statutes)
        return EncodedDecision(decision, salience, self.vocabulary, self.statutes)

    def retrieve(self, encoded: EncodedDecision, precedents: Precedents) -> Retrieval:
        own = precedents.own_rows(encoded.decision.fingerprint)
        return Retrieval(encoded, precedents, own, topic_of(encoded, precedents, own, self.topic))

    def to_arrays(self) -> Stored:
        return nest(
            vocabulary={
                "terms": self.vocabulary.terms,
                "document_frequency": self.vocabulary.document_frequency,
            },
            statutes=self.statutes.to_arrays(),
            salience_model=self.salience_model.to_arrays(),
            topic=self.topic.to_arrays(),
        )

    @classmethod
    def from_arrays(cls, stored: Stored) -> Self:
        return cls(
            TermVocabulary(**part(stored, "vocabulary")),
            Statutes.from_arrays(part(stored, "statutes")),
            SalienceModel(**part(stored, "salience_model")),
            MlpEnsemble(**part(stored, "topic")),
        )

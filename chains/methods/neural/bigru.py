"""A bidirectional GRU with self-attention, or with one attention for each § (the thesis's section 2.2)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

import torch
from safetensors.torch import load_file, save_model
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from chains.methods import options
from chains.methods.contract import Case, Example, SuggestedChain, Training
from chains.methods.files import read_json, write_json
from chains.methods.mentions import PASSAGES, candidate, mentions
from chains.methods.neural.fitting import DEVICE, EncodedExample, TrainableModule, fit
from chains.methods.neural.preprocessing import read_vectors, words
from chains.methods.vocabulary import CANDIDATES, MAX_LABELS, chain_above, vocabulary
from corpus.norms.norm import SECTION, Norm
from corpus.text.messages import Message, Refusal

FORMAT = 1
MAX_VOCABULARY = 30_000
OWN_DIMENSIONS = 100
UNITS = 32  # in each direction, as in the thesis's tables 5.5 and 5.6
PADDING, UNKNOWN, FIRST_WORD = range(3)

DROPOUT, LEARNING_RATE, EMBEDDING_SCALE = 0.2, 0.01, 0.1


class Gru(TrainableModule):
    def __init__(self, known_words: int, dimensions: int, labels: int, label_wise: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(FIRST_WORD + known_words, dimensions, PADDING)
        self.dropout = nn.Dropout1d(DROPOUT)
        self.gru = nn.GRU(dimensions, UNITS, batch_first=True, bidirectional=True)
        self.attention = nn.Linear(2 * UNITS, labels if label_wise else 1, bias=False)
        self.output = nn.Linear(2 * UNITS, labels)

    def forward(self, texts: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """float32 logits (batch, labels) and attention weights (batch, attentions, words)."""
        padded = pad_sequence(list(texts), batch_first=True).to(DEVICE)
        states, _ = self.gru(self.dropout(self.embedding(padded).mT).mT)
        weights = (
            (self.attention.weight @ states.mT)
            .masked_fill_(padded[:, None] == PADDING, -torch.inf)
            .softmax(-1)
        )
        return ((weights @ states) * self.output.weight).sum(-1) + self.output.bias, weights

    def loss(self, batch: Sequence[EncodedExample]) -> Tensor:
        return binary_cross_entropy_with_logits(*self._logits_and_targets(batch), reduction="sum") / len(
            batch
        )

    def validation_score(self, batch: Sequence[EncodedExample]) -> float:
        """A soft F1. The loss is at its least long before the ranks are at their best."""
        logits, gold = self._logits_and_targets(batch)
        scores = logits.sigmoid()
        return (2 * (scores * gold).sum(1) / (scores + gold).sum(1)).mean().item()

    def optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), lr=LEARNING_RATE, fused=True)

    def _logits_and_targets(self, batch: Sequence[EncodedExample]) -> tuple[Tensor, Tensor]:
        logits, _ = self([sample.text for sample in batch])
        gold = torch.zeros_like(logits)
        for row, sample in zip(gold, batch, strict=True):
            row[list(sample.chain)] = 1
        return logits, gold


@dataclass(frozen=True)
class BiGruAtt:
    known_words: dict[str, int]
    labels: list[Norm]
    network: Gru
    cutoff: float

    label_wise: ClassVar[bool] = False

    @classmethod
    def train(cls, examples: Sequence[Example], training: Training) -> Self:
        spellings: dict[str, str] = {}  # so that a word is held once, however often it stands
        pairs = [
            ([spellings.setdefault(word, word) for word, _ in found], chain)
            for example in examples
            if (chain := {norm.at(SECTION) for norm in example.chain if norm.section})
            and (found := words(example.case.body))
        ]
        if not pairs:
            raise Refusal(Message("This method needs decisions that have a text and a chain."))
        known_words = vocabulary([set(text) for text, _ in pairs], MAX_VOCABULARY)
        labels = vocabulary([chain for _, chain in pairs], MAX_LABELS)
        samples = [
            EncodedExample(
                _token_ids(text, known_words), tuple(sorted(labels[norm] for norm in chain if norm in labels))
            )
            for text, chain in pairs
        ]
        network = cls._untrained(known_words, len(labels), options.VECTORS.read(training.options))
        # Starting from how rare each § is saves the epochs that would only learn that.
        counts = Counter(label for sample in samples for label in sample.chain)
        network.output.bias.data = torch.tensor(
            [counts[n] / (len(samples) + 1) for n in labels.values()]
        ).logit()
        fit(network, samples, training)
        return cls(known_words, list(labels), network, options.CUTOFF.read(training.options))

    @classmethod
    def _untrained(cls, known_words: dict[str, int], labels: int, vectors_file: str) -> Gru:
        vectors = read_vectors(Path(vectors_file), known_words) if vectors_file else {}
        torch.manual_seed(0)
        dimensions = next(map(len, vectors.values()), OWN_DIMENSIONS)
        network = Gru(len(known_words), dimensions, labels, cls.label_wise)
        network.embedding.weight.data *= EMBEDDING_SCALE
        for word, vector in vectors.items():
            network.embedding.weight.data[FIRST_WORD + known_words[word]] = torch.from_numpy(vector)
        network.embedding.requires_grad_(not vectors)
        return network

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        return [self._suggest(case) for case in cases]

    @torch.no_grad()
    def _suggest(self, case: Case) -> SuggestedChain:
        found, cited = words(case.body), mentions(case)
        if not found:
            return SuggestedChain((), ())
        (logits,), (attention,) = self.network([_token_ids([word for word, _ in found], self.known_words)])
        best = logits.sigmoid().topk(min(CANDIDATES, len(self.labels)))
        ranked = []
        for score, label in zip(best.values.tolist(), best.indices.tolist(), strict=True):
            chosen = candidate(self.labels[label], score, cited.get(self.labels[label], ()))
            if self.label_wise:
                attended = [found[n][1] for n in attention[label].topk(min(PASSAGES, len(found))).indices]
                passages = tuple(dict.fromkeys(map(case.body.sentence_around, attended)))
                chosen = replace(chosen, evidence=replace(chosen.evidence, passages=passages))
            ranked.append(chosen)
        return chain_above(self.cutoff, ranked)

    def save(self, folder: Path) -> None:
        labels = [norm.as_json() for norm in self.labels]
        names = {"words": list(self.known_words), "labels": labels, "cutoff": self.cutoff}
        write_json(folder / "bigru.json", FORMAT, names)
        save_model(self.network, str(folder / "bigru.safetensors"))

    @classmethod
    def load(cls, folder: Path) -> Self:
        names, weights = read_json(folder / "bigru.json", FORMAT), load_file(folder / "bigru.safetensors")
        network = Gru(
            len(names["words"]), weights["embedding.weight"].shape[1], len(names["labels"]), cls.label_wise
        )
        network.load_state_dict(weights)
        known_words = {word: number for number, word in enumerate(names["words"])}
        labels = [Norm.from_json(label) for label in names["labels"]]
        return cls(known_words, labels, network.to(DEVICE).eval(), names["cutoff"])


class BiGruLwan(BiGruAtt):
    label_wise = True


def _token_ids(text: Sequence[str], known_words: dict[str, int]) -> Tensor:
    numbers = [FIRST_WORD + known_words[word] if word in known_words else UNKNOWN for word in text]
    return torch.tensor(numbers, dtype=torch.int32)

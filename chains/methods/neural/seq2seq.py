"""A BERT encoder and a Transformer decoder that writes the chain (the thesis's section 5.4)."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_model, save_model
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from chains.methods import options
from chains.methods.contract import Candidate, Case, Example, SuggestedChain, Training
from chains.methods.files import read_json, write_json
from chains.methods.mentions import candidate, mentions
from chains.methods.neural.encoding import Encoder
from chains.methods.neural.fitting import DEVICE, Lesson, Network, fit
from chains.methods.neural.spelling import END, Spelling
from chains.methods.vocabulary import CANDIDATES
from corpus.norms.norm import SECTION, Norm, without_parents
from corpus.text.messages import Message, Refusal
from corpus.text.progress import stage

FORMAT = 1
WIDTH, HEADS, LAYERS = 192, 4, 2
MOST_SYMBOLS = 32
PRETRAINING_PASSES = 4
NO_SYMBOL = -100  # what the loss passes over

_Row = tuple[Tensor, Sequence[Norm], Sequence[Norm]]  # tokens, chain and citations


class Decoder(nn.Module):
    def __init__(self, symbols: int, encoder_width: int) -> None:
        super().__init__()
        self.bridge = nn.Sequential(nn.Linear(encoder_width, WIDTH), nn.LayerNorm(WIDTH))
        self.symbols, self.places = nn.Embedding(symbols, WIDTH), nn.Embedding(MOST_SYMBOLS, WIDTH)
        layer = nn.TransformerDecoderLayer(WIDTH, HEADS, 2 * WIDTH, batch_first=True, norm_first=True)
        self.layers = nn.TransformerDecoder(layer, LAYERS, nn.LayerNorm(WIDTH))
        self.output = nn.Linear(WIDTH, symbols)
        self.copying = nn.Linear(WIDTH, 1)  # how far the next symbol leans to the norms that the text cites

    def forward(self, states: Sequence[Tensor], batch: Sequence[Lesson]) -> Tensor:
        """For each place of the chains, the logits of its symbol, given the symbols before it."""
        memory = pad_sequence([self.bridge(row) for row in states], batch_first=True)
        is_padding = torch.arange(memory.shape[1]) >= torch.tensor([[len(row)] for row in states])
        before = pad_sequence([torch.tensor([END, *x.chain[:-1]]) for x in batch], batch_first=True).to(
            DEVICE
        )
        length = before.shape[1]
        hidden = self.layers(
            self.symbols(before) + self.places.weight[:length],
            memory,
            tgt_mask=nn.Transformer.generate_square_subsequent_mask(length, DEVICE),
            memory_key_padding_mask=is_padding.to(DEVICE),
        )
        counts = [
            torch.tensor(x.cited, dtype=torch.long).bincount(minlength=len(self.symbols.weight))
            for x in batch
        ]
        return self.output(hidden) + self.copying(hidden) * torch.stack(counts).to(DEVICE).log1p()[:, None]


class Writer(Network):
    def __init__(self, encoder: Encoder, symbols: int) -> None:
        super().__init__()
        self.encoder, self.decoder = encoder, Decoder(symbols, encoder.width)

    def loss(self, batch: Sequence[Lesson]) -> Tensor:
        logits = self.decoder(self.encoder([lesson.text for lesson in batch]), batch)
        gold = pad_sequence([torch.tensor(x.chain) for x in batch], batch_first=True, padding_value=NO_SYMBOL)
        return cross_entropy(logits.flatten(0, 1), gold.flatten().to(DEVICE), ignore_index=NO_SYMBOL)

    def optimizer(self) -> torch.optim.Optimizer:
        groups = [{"params": self.decoder.parameters()}, {"params": self.encoder.parameters(), "lr": 2e-5}]
        return torch.optim.AdamW(groups, lr=7e-4, fused=True)


@dataclass(frozen=True)
class BertSeq2Seq:
    spelling: Spelling
    network: Writer

    @classmethod
    def train(cls, examples: Sequence[Example], training: Training) -> Self:
        typed = training.options
        encoder = Encoder.named(options.ENCODER.read(typed))
        encoder.requires_grad_(options.TUNING.read(typed) == "tuned")
        decisions, references = list[_Row](), list[_Row]()
        for example in (example for example in examples if any(norm.section for norm in example.chain)):
            if example.case.body.text:
                decisions.append((encoder.tokens(example.case), example.chain, _cited(example.case)))
            else:
                references.append(
                    (encoder.title_tokens(f"{example.title} {example.headnote}"), example.chain, [])
                )
        if not decisions:
            raise Refusal(Message("This method needs decisions that have a text and a chain."))
        references = random.Random(0).sample(
            references, min(int(options.REFERENCES.read(typed)), len(references))
        )
        spelling = Spelling.of([chain for _, chain, _ in decisions + references])
        torch.manual_seed(0)
        network = Writer(encoder, len(spelling))
        for rows, passes, start, end in [(references, PRETRAINING_PASSES, 0, 20), (decisions, 0, 20, 100)]:
            lessons = [
                Lesson(text, symbols[:MOST_SYMBOLS], tuple(spelling.known(cited)))
                for text, chain, cited in rows
                if (symbols := spelling.spell(chain)) != (END,)
            ]
            fit(network, lessons, replace(training, progress=stage(training.progress, start, end)), passes)
            encoder.remembered.clear()
        encoder.requires_grad_()  # as when loaded: what it reads from now on is not remembered
        return cls(spelling, network)

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        return [self._suggest(case) for case in cases]

    def _suggest(self, case: Case) -> SuggestedChain:
        written, scores = self._write(case)
        cited, norms = mentions(case), self.spelling.norms

        def scored(section: Norm) -> Candidate:
            return candidate(section, scores[self.spelling.symbols[section]], cited.get(section, ()))

        chain = [
            replace(scored(n.at(SECTION)), norm=n) for n in without_parents(norms[s - 1] for s in written)
        ]
        others = sorted(
            set(self.spelling.sections) - set(written), key=lambda symbol: (-scores[symbol], symbol)
        )
        ranked = [
            *sorted(chain, key=lambda found: -found.score),
            *(scored(norms[s - 1]) for s in others[:CANDIDATES]),
        ]
        return SuggestedChain(tuple(chain), tuple(ranked))

    @torch.no_grad()
    def _write(self, case: Case) -> tuple[list[int], list[float]]:
        """The likeliest allowed symbol, step by step; and each symbol's highest probability on the way."""
        lesson = Lesson(self.network.encoder.tokens(case), cited=tuple(self.spelling.known(_cited(case))))
        states, scores = self.network.encoder([lesson.text]), torch.zeros(len(self.spelling))
        written: list[int] = []
        while len(written) < MOST_SYMBOLS:
            allowed = self.spelling.allowed_after(written)
            logits = self.network.decoder(states, [lesson._replace(chain=(*written, END))])[0, -1].cpu()
            scores[allowed] = scores[allowed].maximum(logits[allowed].softmax(0))
            if (symbol := allowed[int(logits[allowed].argmax())]) == END:
                break
            written.append(symbol)
        return written, scores.tolist()

    def save(self, folder: Path) -> None:
        """The encoder too, so that suggesting needs no network."""
        write_json(folder / "seq2seq.json", FORMAT, {"norms": self.spelling.as_json()})
        self.network.encoder.save(folder / "encoder")
        save_model(self.network.decoder, str(folder / "decoder.safetensors"))

    @classmethod
    def load(cls, folder: Path) -> Self:
        spelling = Spelling(tuple(map(Norm.from_json, read_json(folder / "seq2seq.json", FORMAT)["norms"])))
        network = Writer(Encoder.named(str(folder / "encoder")), len(spelling))
        load_model(network.decoder, folder / "decoder.safetensors")
        return cls(spelling, network.to(DEVICE).eval())


def _cited(case: Case) -> list[Norm]:
    return [norm for citation in case.body.citations for norm in citation.norms]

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
from chains.methods.neural.bert import BertEncoder
from chains.methods.neural.fitting import DEVICE, EncodedExample, TrainableModule, fit
from chains.methods.neural.target_vocabulary import END, TargetVocabulary
from chains.methods.vocabulary import CANDIDATES
from corpus.norms.norm import SECTION, Norm, without_parents
from corpus.text.messages import Message, Refusal
from corpus.text.progress import stage

FORMAT = 1
WIDTH, HEADS, LAYERS = 192, 4, 2
MAX_SYMBOLS = 32
PRETRAINING_EPOCHS = 4
IGNORE_INDEX = -100  # what the loss passes over

_Row = tuple[Tensor, Sequence[Norm], Sequence[Norm]]  # tokens, chain and citations

ENCODER_LEARNING_RATE, DECODER_LEARNING_RATE = 2e-5, 7e-4


class ChainDecoder(nn.Module):
    def __init__(self, symbols: int, encoder_width: int) -> None:
        super().__init__()
        self.bridge = nn.Sequential(nn.Linear(encoder_width, WIDTH), nn.LayerNorm(WIDTH))
        self.symbols, self.places = nn.Embedding(symbols, WIDTH), nn.Embedding(MAX_SYMBOLS, WIDTH)
        layer = nn.TransformerDecoderLayer(WIDTH, HEADS, 2 * WIDTH, batch_first=True, norm_first=True)
        self.layers = nn.TransformerDecoder(layer, LAYERS, nn.LayerNorm(WIDTH))
        self.output = nn.Linear(WIDTH, symbols)
        self.copying = nn.Linear(WIDTH, 1)  # how far the next symbol leans to the norms that the text cites

    def forward(self, states: Sequence[Tensor], batch: Sequence[EncodedExample]) -> Tensor:
        """float32 (batch, places, symbols): the logits at each place, given the symbols before it."""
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


class EncoderDecoder(TrainableModule):
    def __init__(self, encoder: BertEncoder, symbols: int) -> None:
        super().__init__()
        self.encoder, self.decoder = encoder, ChainDecoder(symbols, encoder.width)

    def loss(self, batch: Sequence[EncodedExample]) -> Tensor:
        logits = self.decoder(self.encoder([sample.text for sample in batch]), batch)
        gold = pad_sequence(
            [torch.tensor(x.chain) for x in batch], batch_first=True, padding_value=IGNORE_INDEX
        )
        return cross_entropy(logits.flatten(0, 1), gold.flatten().to(DEVICE), ignore_index=IGNORE_INDEX)

    def optimizer(self) -> torch.optim.Optimizer:
        groups = [
            {"params": self.decoder.parameters()},
            {"params": self.encoder.parameters(), "lr": ENCODER_LEARNING_RATE},
        ]
        return torch.optim.AdamW(groups, lr=DECODER_LEARNING_RATE, fused=True)


@dataclass(frozen=True)
class BertSeq2Seq:
    targets: TargetVocabulary
    network: EncoderDecoder

    @classmethod
    def train(cls, examples: Sequence[Example], training: Training) -> Self:
        typed = training.options
        encoder = BertEncoder.named(options.ENCODER.read(typed))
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
        targets = TargetVocabulary.of([chain for _, chain, _ in decisions + references])
        torch.manual_seed(0)
        network = EncoderDecoder(encoder, len(targets))
        for rows, epochs, start, end in [(references, PRETRAINING_EPOCHS, 0, 20), (decisions, 0, 20, 100)]:
            samples = [
                EncodedExample(text, symbols[:MAX_SYMBOLS], tuple(targets.known(cited)))
                for text, chain, cited in rows
                if (symbols := targets.encode(chain)) != (END,)
            ]
            fit(network, samples, replace(training, progress=stage(training.progress, start, end)), epochs)
            encoder.cache.clear()
        encoder.requires_grad_()  # as when loaded: what it reads from now on is not cached
        return cls(targets, network)

    def suggest(self, cases: Sequence[Case]) -> list[SuggestedChain]:
        return [self._suggest(case) for case in cases]

    def _suggest(self, case: Case) -> SuggestedChain:
        decoded, scores = self._greedy_decode(case)
        cited, norms = mentions(case), self.targets.norms

        def scored(section: Norm) -> Candidate:
            return candidate(section, scores[self.targets.symbols[section]], cited.get(section, ()))

        chain = [
            replace(scored(n.at(SECTION)), norm=n) for n in without_parents(norms[s - 1] for s in decoded)
        ]
        others = sorted(
            set(self.targets.sections) - set(decoded), key=lambda symbol: (-scores[symbol], symbol)
        )
        ranked = [
            *sorted(chain, key=lambda found: -found.score),
            *(scored(norms[s - 1]) for s in others[:CANDIDATES]),
        ]
        return SuggestedChain(tuple(chain), tuple(ranked))

    @torch.no_grad()
    def _greedy_decode(self, case: Case) -> tuple[list[int], list[float]]:
        """The likeliest allowed symbol, step by step; and each symbol's highest probability on the way."""
        sample = EncodedExample(
            self.network.encoder.tokens(case), cited=tuple(self.targets.known(_cited(case)))
        )
        states, scores = self.network.encoder([sample.text]), torch.zeros(len(self.targets))
        decoded: list[int] = []
        while len(decoded) < MAX_SYMBOLS:
            allowed = self.targets.allowed_after(decoded)
            logits = self.network.decoder(states, [sample._replace(chain=(*decoded, END))])[0, -1].cpu()
            scores[allowed] = scores[allowed].maximum(logits[allowed].softmax(0))
            if (symbol := allowed[int(logits[allowed].argmax())]) == END:
                break
            decoded.append(symbol)
        return decoded, scores.tolist()

    def save(self, folder: Path) -> None:
        """The encoder too, so that suggesting needs no network."""
        write_json(folder / "seq2seq.json", FORMAT, {"norms": self.targets.as_json()})
        self.network.encoder.save(folder / "encoder")
        save_model(self.network.decoder, str(folder / "decoder.safetensors"))

    @classmethod
    def load(cls, folder: Path) -> Self:
        targets = TargetVocabulary(
            tuple(map(Norm.from_json, read_json(folder / "seq2seq.json", FORMAT)["norms"]))
        )
        network = EncoderDecoder(BertEncoder.named(str(folder / "encoder")), len(targets))
        load_model(network.decoder, folder / "decoder.safetensors")
        return cls(targets, network.to(DEVICE).eval())


def _cited(case: Case) -> list[Norm]:
    return [norm for citation in case.body.citations for norm in citation.norms]

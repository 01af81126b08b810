"""The methods by name. Naming or describing one imports nothing heavy."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from chains.methods import options
from chains.methods.contract import Method
from chains.methods.options import Option
from corpus.text.messages import Message, Refusal

DEFAULT = "ranker"
EXTRAS = {"neural": ("torch", "transformers")}  # the modules that each optional extra brings


@dataclass(frozen=True)
class MethodSpec:
    name: str
    location: str  # "module:Class"
    summary: Message
    options: tuple[Option, ...] = ()
    extra: str = ""  # a method of an extra takes long to train, so it is never trained unasked or twice
    has_starter: bool = False  # its class has `starter()`, which answers before any training
    learns: bool = True  # from the examples; otherwise training only stores the options
    learns_words: bool = True  # so that a model has to go when one of its documents is purged
    reads_references: bool = False  # learns from entries that have a chain but no text

    @property
    def missing(self) -> Message | None:
        """Why the method cannot run here."""
        if not self.extra or all(map(find_spec, EXTRAS[self.extra])):
            return None
        return Message(
            "The method “%(name)s” needs the extra “%(extra)s”. "
            "Install it in Juver’s folder with: .venv/bin/python -m pip install -e '.[%(extra)s]'",
            {"name": self.name, "extra": self.extra},
        )

    def implementation(self) -> type[Method]:
        if missing := self.missing:
            raise Refusal(missing)
        return pkgutil.resolve_name(self.location)

    def starter(self) -> Method:
        if not self.has_starter:
            raise Refusal(
                self.missing
                or Message(
                    "The method “%(name)s” is not trained yet. "
                    "Train it on the training page, or with: juver train --method %(name)s",
                    {"name": self.name},
                )
            )
        implementation: Any = self.implementation()
        return implementation.starter()

    def check(self, typed: Mapping[str, str]) -> None:
        """Refuse at once what training would refuse later."""
        if missing := self.missing:
            raise Refusal(missing)
        known = [option.name for option in self.options]
        if unknown := sorted(set(typed) - set(known)):
            raise Refusal(
                Message(
                    "The method “%(name)s” has no option “%(option)s”. Its options: %(known)s.",
                    {"name": self.name, "option": unknown[0], "known": ", ".join(known) or "–"},
                )
            )
        for option in self.options:
            option.read(typed)


_SPECS = (
    MethodSpec(
        "ranker",
        "chains.methods.ranker.model:Ranker",
        Message("Ranks cited and related norms. Builds on the starter model and learns from your chains."),
        has_starter=True,
        reads_references=True,
    ),
    MethodSpec(
        "rules",
        "chains.methods.rules:Rules",
        Message("Counts citations, weighted by section. Learns nothing: training stores your weights."),
        (options.TENOR_WEIGHT, options.FACTS_WEIGHT, options.REASONS_WEIGHT, options.THRESHOLD),
        has_starter=True,
        learns=False,
        learns_words=False,
    ),
    MethodSpec(
        "mlp",
        "chains.methods.mlp:Mlp",
        Message("A perceptron with 2,000 hidden units on the counts of the cited norms."),
        (options.EPOCHS, options.CUTOFF),
        learns_words=False,
    ),
    MethodSpec(
        "mlp-position",
        "chains.methods.mlp:PositionMlp",
        Message("A perceptron with 1,000 hidden units that counts Tatbestand and Gründe apart."),
        (options.EPOCHS, options.CUTOFF),
        learns_words=False,
    ),
    MethodSpec(
        "linear",
        "chains.methods.linear:Linear",
        Message("One linear classifier per norm on the counts of the cited norms."),
        (options.CLASSIFIER, options.CUTOFF),
        learns_words=False,
    ),
    MethodSpec(
        "bigru-att",
        "chains.methods.neural.bigru:BiGruAtt",
        Message("A bidirectional GRU with self-attention that reads the text."),
        (options.VECTORS, options.NEURAL_EPOCHS, options.MINUTES, options.CUTOFF),
        extra="neural",
    ),
    MethodSpec(
        "bigru-lwan",
        "chains.methods.neural.bigru:BiGruLwan",
        Message("A bidirectional GRU with one attention per norm that reads the text."),
        (options.VECTORS, options.NEURAL_EPOCHS, options.MINUTES, options.CUTOFF),
        extra="neural",
    ),
    MethodSpec(
        "bert-seq2seq",
        "chains.methods.neural.seq2seq:BertSeq2Seq",
        Message("A German BERT encoder and a Transformer decoder that writes the chain."),
        (options.ENCODER, options.TUNING, options.REFERENCES, options.NEURAL_EPOCHS, options.MINUTES),
        extra="neural",
        reads_references=True,
    ),
)
METHODS = {spec.name: spec for spec in _SPECS}


def method_named(name: str) -> MethodSpec:
    if name in METHODS:
        return METHODS[name]
    raise Refusal(
        Message(
            "There is no method “%(name)s”. The methods are: %(known)s.",
            {"name": name, "known": ", ".join(METHODS)},
        )
    )

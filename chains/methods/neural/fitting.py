"""The one training loop: it reports progress, stops early, and goes on where it was killed."""

import hashlib
import json
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from chains.methods import options
from chains.methods.contract import Training
from corpus.storage.atomic import atomic_write

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
BATCH = 16
VALIDATION_EVERY = 10  # one example in so many is kept for early stopping,
MIN_TO_SPLIT = 50  # unless there are so few that they are their own validation set
PATIENCE = 3  # epochs without a better validation score
CHECKPOINT_SECONDS = 60
CHECKPOINT_FORMAT = 2

MAX_GRADIENT_NORM = 1


class EncodedExample(NamedTuple):
    """A document and its chain, as token and label ids."""

    text: Tensor  # int32 (tokens,)
    chain: tuple[int, ...] = ()
    cited: tuple[int, ...] = ()  # one entry for each citation


class TrainableModule(nn.Module, ABC):
    @abstractmethod
    def loss(self, batch: Sequence[EncodedExample]) -> Tensor: ...

    @abstractmethod
    def optimizer(self) -> torch.optim.Optimizer: ...

    def validation_score(self, batch: Sequence[EncodedExample]) -> float:
        """What early stopping goes by. More is better."""
        return -self.loss(batch).item()


@dataclass
class _TrainerState:
    step: int = 0
    seconds: float = 0
    best_score: float = -float("inf")
    stale_epochs: int = 0


def fit(
    network: TrainableModule, samples: Sequence[EncodedExample], training: Training, max_epochs: int = 0
) -> None:
    """Leave the network at its best epoch. The same samples and options give the same weights."""
    epochs = max_epochs or int(options.NEURAL_EPOCHS.read(training.options))
    seconds = 60 * options.MINUTES.read(training.options)
    train_set = validation_set = samples
    if len(samples) >= MIN_TO_SPLIT:
        train_set, validation_set = (
            [x for n, x in enumerate(samples) if n % VALIDATION_EVERY],
            samples[::VALIDATION_EVERY],
        )
    batches = _batches(train_set)
    trainer = _Trainer(network.to(DEVICE), _checkpoint(samples, training))
    state, saved_at = trainer.state, time.monotonic()
    while state.step < epochs * len(batches) and state.stale_epochs < PATIENCE and state.seconds < seconds:
        started = time.monotonic()
        number, position = divmod(state.step, len(batches))
        trainer.train_step(random.Random(number).sample(batches, len(batches))[position])
        state.seconds += time.monotonic() - started
        if is_validated := position == len(batches) - 1 or state.seconds >= seconds:
            trainer.validate(_batches(validation_set))
        if is_validated or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            trainer.save()
            saved_at = time.monotonic()
        training.progress(state.step, epochs * len(batches))
    network.load_state_dict(trainer.best, strict=False)
    network.eval()


def _batches(samples: Sequence[EncodedExample]) -> list[list[EncodedExample]]:
    """Texts of like length go together, so that little is padded."""
    by_length = sorted(random.Random(0).sample(samples, len(samples)), key=lambda sample: len(sample.text))
    return [by_length[start : start + BATCH] for start in range(0, len(by_length), BATCH)]


def _checkpoint(samples: Sequence[EncodedExample], training: Training) -> Path | None:
    """Named by all that the run depends on, so that no other run takes it up."""
    digest = hashlib.sha256(repr((CHECKPOINT_FORMAT, sorted(training.options.items()))).encode())
    for sample in samples:
        digest.update(sample.text.numpy().tobytes() + repr(sample[1:]).encode())
    return training.scratch and training.scratch / f"{digest.hexdigest()}.safetensors"


class _Trainer:
    """All that a kill would lose."""

    def __init__(self, network: TrainableModule, file: Path | None) -> None:
        self.network, self.file = network, file
        self.weights = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        self.optimizer = network.optimizer()
        self.state = _TrainerState()
        self.best: dict[str, Tensor] = {}
        if file and file.exists():
            self._resume(file)

    def train_step(self, batch: Sequence[EncodedExample]) -> None:
        torch.manual_seed(self.state.step)
        self.network.train()
        self.optimizer.zero_grad()
        self.network.loss(batch).backward()
        nn.utils.clip_grad_norm_(self.weights.values(), MAX_GRADIENT_NORM)
        self.optimizer.step()
        self.state.step += 1

    @torch.no_grad()
    def validate(self, batches: Sequence[Sequence[EncodedExample]]) -> None:
        self.network.eval()
        validation_score = sum(self.network.validation_score(batch) * len(batch) for batch in batches)
        self.state.stale_epochs += 1
        if validation_score > self.state.best_score:
            self.state.best_score, self.state.stale_epochs = validation_score, 0
            self.best = {name: weight.detach().clone() for name, weight in self.weights.items()}

    def save(self) -> None:
        if not self.file:
            return
        tensors = {f"best {name}": weight for name, weight in self.best.items()}
        for name, weight in self.weights.items():
            tensors[f"weight {name}"] = weight.detach().clone()
            tensors |= {f"{part} {name}": value for part, value in self.optimizer.state[weight].items()}
        with atomic_write(self.file) as file:
            file.write(save(tensors, {"state": json.dumps(asdict(self.state))}))

    def _resume(self, file: Path) -> None:
        with safe_open(file, "pt") as stored:
            self.state = _TrainerState(**json.loads(stored.metadata()["state"]))
        for key, tensor in load_file(file, str(DEVICE)).items():
            part, name = key.split(" ")
            if part == "best":
                self.best[name] = tensor
            elif part == "weight":
                self.weights[name].data.copy_(tensor)
            else:
                self.optimizer.state[self.weights[name]][part] = tensor

"""Whether a German encoder, fine-tuned on the words around each citation, would help the ranker.

python -m benchmarks.ranker_encoder [MODEL [CPU_SECONDS]]    needs the extra `neural`

The encoder reads the most salient citation of each section that the ranker is unsure about, and learns what
to add to the ranker's out-of-fold logit. One fold is kept for the test.
"""

import random
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import logit
from sklearn.metrics import roc_auc_score

from benchmarks.ranker_validation import fold, held_out, samples_of
from chains.methods.contract import Example
from chains.methods.options import ENCODER
from chains.methods.ranker import nodes
from chains.methods.ranker.model import Ranker
from chains.methods.ranker.preprocessing import PreprocessedDecision
from tools.starter import training_set

UNSURE = 0.1  # from this score up to 1 less it
BEFORE, AFTER, TOKENS = 170, 110, 72  # characters around a citation, and the most tokens of them
BATCH, LEARNING_RATE, TEST_FOLD = 16, 4e-5, 0


class Context(NamedTuple):
    words: str
    logit: float
    label: bool
    fold: int


def contexts_of(example: Example, scores: Iterable[tuple[str, float]], fold: int) -> Iterator[Context]:
    decision, text = PreprocessedDecision.of(example.case), example.case.body.text
    salience = Ranker.starter().encoder.encode(decision).salience.sentences
    starts = {m.section: m.start for m in sorted(decision.mentions, key=lambda m: salience[m.sentence])}
    chain = nodes.nodes_of(example.chain)
    for section, score in scores:
        if section in starts and UNSURE < score < 1 - UNSURE:
            at = starts[section]
            words = f"{text[max(at - BEFORE, 0) : at]} [MASK] {text[at : at + AFTER]}"
            yield Context(words, float(logit(score)), section in chain, fold)


def corrections(name: str, seconds: float, train: list[Context], test: Sequence[Context]) -> Any:
    """What the encoder adds to each logit of the test, after training for so many CPU seconds."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, num_labels=1)
    model.get_input_embeddings().requires_grad_(False)
    optimizer = torch.optim.AdamW(
        [weight for weight in model.parameters() if weight.requires_grad], fused=True
    )

    def added(batch: Sequence[Context]) -> Any:
        words = [context.words for context in batch]
        tokens = tokenizer(words, padding=True, truncation=True, max_length=TOKENS, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            return model(tokens["input_ids"], tokens["attention_mask"]).logits[:, 0].float()

    model.train()
    random.Random(0).shuffle(train)
    started, seen = time.process_time(), 0
    while (spent := (time.process_time() - started) / seconds) < 1:
        batch = [train[(seen + place) % len(train)] for place in range(BATCH)]
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(10 * spent, 1 - spent)
        logits = added(batch) + torch.tensor([context.logit for context in batch])
        labels = torch.tensor([float(context.label) for context in batch])
        torch.nn.functional.binary_cross_entropy_with_logits(logits, labels).backward()
        optimizer.step()
        optimizer.zero_grad()
        seen += BATCH
    print(f"trained on {seen} contexts, of {len(train)}")
    model.eval()
    with torch.no_grad():
        return torch.cat([added(test[n : n + BATCH]) for n in range(0, len(test), BATCH)]).numpy()


def compare(contexts: Sequence[Context], name: str, seconds: float) -> None:
    test = [context for context in contexts if context.fold == TEST_FOLD]
    added = corrections(name, seconds, [context for context in contexts if context.fold != TEST_FOLD], test)
    own, labels = np.array([c.logit for c in test]), np.array([c.label for c in test])
    for title, logits in (("ranker", own), ("with the encoder", own + added)):
        print(
            f"{title:17} n {len(test)}  log loss {np.mean(np.logaddexp(0, logits) - labels * logits):.4f}  "
            f"AUC {roc_auc_score(labels, logits):.4f}  wrong {np.sum((logits > 0) != labels)}"
        )


def main(name: str = ENCODER.default, seconds: str = "300") -> None:
    examples = {example.key: example for example in training_set(with_dev=True)}
    contexts: list[Context] = []
    for sample, answer in held_out(samples_of(list(examples.values())), fold, withheld=False):
        scores = [(nodes.path_of(candidate.norm)[1], candidate.score) for candidate in answer.candidates]
        contexts += contexts_of(examples[sample.example.key], scores, sample.fold)
    compare(contexts, name, float(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A pretrained BERT encoder with its tokenizer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import torch
import transformers
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from chains.methods.contract import Case
from chains.methods.neural.excerpt import excerpt
from chains.methods.neural.fitting import DEVICE
from corpus.text.messages import Message, Refusal

MOST_TOKENS = 512
MOST_TITLE_TOKENS = 48
MOST_REMEMBERED = 2**30  # numbers of two bytes each

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Encoder(nn.Module):
    def __init__(self, bert: Any, tokenizer: Any) -> None:
        super().__init__()
        self.bert, self.tokenizer = bert, tokenizer
        self.width: int = bert.config.hidden_size
        self.remembered: dict[Tensor, Tensor] = {}  # a tensor is its own key, by identity

    @classmethod
    def named(cls, name: str) -> Self:
        """From a folder, or by name from Hugging Face. No code or pickle of the model is run."""
        try:
            safely: dict[str, Any] = {"trust_remote_code": False}
            bert = transformers.AutoModel.from_pretrained(name, use_safetensors=True, **safely)
            return cls(bert, transformers.AutoTokenizer.from_pretrained(name, **safely))
        except (OSError, ValueError) as error:
            cause = Message(
                "The encoder “%(name)s” cannot be loaded. Name a folder with a BERT model in safetensors, "
                "or a model on huggingface.co that this server can reach.",
                {"name": name},
            )
            raise Refusal(cause) from error

    def save(self, folder: Path) -> None:
        self.bert.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def tokens(self, case: Case) -> Tensor:
        room = min(MOST_TOKENS, self.bert.config.max_position_embeddings) - 2
        return self._framed(excerpt(case, self._tokenize, room))

    def title_tokens(self, title: str) -> Tensor:
        return self._framed(self._tokenize([title])[0][: MOST_TITLE_TOKENS - 2])

    def forward(self, texts: Sequence[Tensor]) -> list[Tensor]:
        """A state for each token. While the encoder is frozen, a text is read once for all passes."""
        if any(weight.requires_grad for weight in self.parameters()):
            return self._read(texts)
        self.eval()
        new = [text for text in texts if text not in self.remembered]
        states = {text: found.to("cpu", torch.half) for text, found in zip(new, self._read(new), strict=True)}
        if new and sum(map(torch.numel, self.remembered.values())) < MOST_REMEMBERED:
            self.remembered |= states
        return [
            (states[text] if text in states else self.remembered[text]).to(DEVICE).float() for text in texts
        ]

    def _read(self, texts: Sequence[Tensor]) -> list[Tensor]:
        if not texts:
            return []
        padded = pad_sequence(list(texts), batch_first=True).to(DEVICE)
        is_token = pad_sequence([torch.ones_like(text) for text in texts], batch_first=True).to(DEVICE)
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=_has_bfloat16()):
            states = self.bert(input_ids=padded, attention_mask=is_token).last_hidden_state
        return [row[: len(text)].float() for row, text in zip(states, texts, strict=True)]

    def _tokenize(self, texts: list[str]) -> list[list[int]]:
        return self.tokenizer(texts, add_special_tokens=False)["input_ids"]

    def _framed(self, tokens: list[int]) -> Tensor:
        return torch.tensor(
            [self.tokenizer.cls_token_id, *tokens, self.tokenizer.sep_token_id], dtype=torch.int32
        )


def _has_bfloat16() -> bool:
    """Where the hardware has it, it is several times as fast; emulated, it is slower."""
    if DEVICE.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))

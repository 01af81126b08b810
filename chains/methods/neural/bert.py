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

MAX_TOKENS = 512
MAX_TITLE_TOKENS = 48
MAX_CACHED = 2**30  # numbers of two bytes each

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class BertEncoder(nn.Module):
    def __init__(self, bert: Any, tokenizer: Any) -> None:
        super().__init__()
        self.bert, self.tokenizer = bert, tokenizer
        self.width: int = bert.config.hidden_size
        self.cache: dict[Tensor, Tensor] = {}  # a tensor is its own key, by identity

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
        budget = min(MAX_TOKENS, self.bert.config.max_position_embeddings) - 2
        return self._with_special_tokens(excerpt(case, self._tokenize, budget))

    def title_tokens(self, title: str) -> Tensor:
        return self._with_special_tokens(self._tokenize([title])[0][: MAX_TITLE_TOKENS - 2])

    def forward(self, texts: Sequence[Tensor]) -> list[Tensor]:
        """float32 (tokens, width) for each text. While the encoder is frozen, they are cached."""
        if any(weight.requires_grad for weight in self.parameters()):
            return self._encode(texts)
        self.eval()
        new = [text for text in texts if text not in self.cache]
        states = {
            text: found.to("cpu", torch.half) for text, found in zip(new, self._encode(new), strict=True)
        }
        if new and sum(map(torch.numel, self.cache.values())) < MAX_CACHED:
            self.cache |= states
        return [(states[text] if text in states else self.cache[text]).to(DEVICE).float() for text in texts]

    def _encode(self, texts: Sequence[Tensor]) -> list[Tensor]:
        if not texts:
            return []
        padded = pad_sequence(list(texts), batch_first=True).to(DEVICE)
        is_token = pad_sequence([torch.ones_like(text) for text in texts], batch_first=True).to(DEVICE)
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=_has_bfloat16()):
            states = self.bert(input_ids=padded, attention_mask=is_token).last_hidden_state
        return [row[: len(text)].float() for row, text in zip(states, texts, strict=True)]

    def _tokenize(self, texts: list[str]) -> list[list[int]]:
        return self.tokenizer(texts, add_special_tokens=False)["input_ids"]

    def _with_special_tokens(self, tokens: list[int]) -> Tensor:
        return torch.tensor(
            [self.tokenizer.cls_token_id, *tokens, self.tokenizer.sep_token_id], dtype=torch.int32
        )


def _has_bfloat16() -> bool:
    """Where the hardware has it, it is several times as fast; emulated, it is slower."""
    if DEVICE.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))

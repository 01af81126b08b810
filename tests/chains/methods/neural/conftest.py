from importlib.util import find_spec

import pytest

from tests.chains.methods.decisions import example

if not (find_spec("torch") and find_spec("transformers")):

    def pytest_runtest_setup():
        pytest.skip("the extra `neural` is not installed")


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A folder with an untrained BERT of a few thousand weights, which knows the made-up decisions' words."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = {word for n in range(3) for word in example(n).case.body.text.replace(".", " . ").split()}
    vocabulary = {
        word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)])
    }
    folder = tmp_path_factory.mktemp("bert")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=64, **sizes)).save_pretrained(
        folder
    )
    BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(folder)
    return str(folder)

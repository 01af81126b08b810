import json
from dataclasses import replace

import pytest
from django.core.management import call_command

from chains.methods.contract import Case, Example, Training
from chains.methods.neural.excerpt import excerpt
from chains.methods.neural.preprocessing import MAX_WORDS, words
from chains.methods.neural.target_vocabulary import END, TargetVocabulary
from chains.methods.registry import method_named
from corpus.norms.norm import SECTION
from corpus.norms.notation import parse_chain
from corpus.reading.document import Body, Metadata
from corpus.reading.parse import parse_text
from corpus.text.messages import Refusal
from tests.chains.methods.decisions import TORT, example

METHODS = ["bigru-att", "bigru-lwan", "bert-seq2seq"]
EXAMPLES = [example(number) for number in range(45)]
UNSEEN = [example(number) for number in range(100, 103)]
CASES = [unseen.case for unseen in UNSEEN]


@pytest.fixture
def train(tiny_bert):
    def train(name, examples=EXAMPLES, progress=lambda *_: None, scratch=None, **options):
        usual = {"epochs": "15"} | ({"encoder": tiny_bert} if name == "bert-seq2seq" else {})
        return (
            method_named(name).implementation().train(examples, Training(usual | options, progress, scratch))
        )

    return train


def assert_learned(model):
    for suggestion, unseen in zip(model.suggest(CASES), UNSEEN, strict=True):
        assert {found.norm for found in suggestion.norms} == set(unseen.chain)


@pytest.mark.parametrize("name", METHODS)
def test_it_learns_the_fixture_and_suggests_the_same_once_saved_and_loaded(train, name, tmp_path):
    model = train(name)
    assert_learned(model)
    model.save(tmp_path)
    assert type(model).load(tmp_path).suggest(CASES) == model.suggest(CASES)
    assert {file.suffix for file in tmp_path.rglob("*.*")} == {".json", ".safetensors"}
    assert len(model.suggest([Case(Body())])) == 1


@pytest.mark.parametrize("name", METHODS)
def test_a_killed_run_goes_on_where_it_was_and_ends_the_same(train, name, tmp_path):
    whole, killed, resumed = [], [], []

    def die_later(done, total):
        killed.append(done)
        if len(killed) == 7:
            raise KeyboardInterrupt

    expected = train(name, epochs="4", progress=lambda done, _: whole.append(done)).suggest(CASES)
    with pytest.raises(KeyboardInterrupt):
        train(name, epochs="4", progress=die_later, scratch=tmp_path)
    model = train(name, epochs="4", progress=lambda done, _: resumed.append(done), scratch=tmp_path)
    assert resumed == whole[6:]
    assert model.suggest(CASES) == expected


def test_training_stops_early_when_there_is_nothing_to_learn(train):
    noise = [replace(example(n // 10), case=example(0).case) for n in range(60)]
    steps = []
    train("bert-seq2seq", noise, epochs="1000", progress=lambda done, _: steps.append(done))
    assert 0 < len(steps) < 400


def test_label_wise_attention_gives_sentences_as_evidence(train):
    passages = train("bigru-lwan").suggest(CASES)[0].norms[0].evidence.passages
    assert passages
    assert set(passages) <= set(CASES[0].body.sentences)


def test_given_word_vectors_are_used_as_they_are(train, tmp_path):
    file = tmp_path / "vectors.txt"
    file.write_text("BGB 1 0 0\r\nStGB 0 1 0\r\n\r\nGründe 0 0 1\r\nbgb 9 9 9\r\n", encoding="utf-8")
    model = train("bigru-att", vectors=str(file))
    rows = {
        word: model.network.embedding.weight[2 + model.known_words[word]].tolist()
        for word in ("bgb", "gruende")
    }
    assert rows == {"bgb": [1, 0, 0], "gruende": [0, 0, 1]}


@pytest.mark.parametrize("content", [None, b"", b"bgb 1 2\nstgb 1\n", b"bgb eins zwei\n", b"\xff\xfe\x00"])
def test_a_file_that_holds_no_word_vectors_is_refused(train, tmp_path, content):
    if content is not None:
        (tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(Refusal, match="word vectors"):
        train("bigru-att", vectors=str(tmp_path / "vectors.txt"))


def test_a_folder_without_an_encoder_is_refused(train, tmp_path):
    with pytest.raises(Refusal, match="cannot be loaded"):
        train("bert-seq2seq", encoder=str(tmp_path))


def test_reference_entries_pretrain_the_decoder_and_the_encoder_can_be_tuned(train, tiny_bert):
    from chains.methods.neural.bert import BertEncoder

    references = [Example(n, Case(Body()), parse_chain("§ 548 BGB"), title="Streit") for n in range(200, 203)]
    model = train("bert-seq2seq", EXAMPLES + references, tuning="tuned")
    assert_learned(model)
    assert "§ 548 BGB" in [found.norm.text for found in model.suggest(CASES)[0].candidates]
    before, after = (
        next(encoder.parameters()) for encoder in (BertEncoder.named(tiny_bert), model.network.encoder)
    )
    assert not before.equal(after.cpu())


def test_the_command_trains_it_and_then_it_can_be_selected(store, tmp_path, capsys):
    rows = [
        {"text": x.case.body.text, "kind": "decision", "chain": ", ".join(map(str, x.chain))}
        for x in EXAMPLES
    ]
    store(*(row | {"docket": f"1 O {n}/19", "date": "2020-03-04"} for n, row in enumerate(rows)))
    call_command("train", method="bigru-lwan")
    (tmp_path / "neu.txt").write_text(example(102).case.body.text, encoding="utf-8")
    capsys.readouterr()
    call_command("suggest", str(tmp_path / "neu.txt"), method="bigru-lwan", json=True)
    assert TORT.text in [norm["text"] for norm in json.loads(capsys.readouterr().out)["norms"]]


def test_the_thesis_preprocessing_reads_facts_and_reasons_only():
    body = parse_text("Tenor\nAbgewiesen.\nGründe\nDie Kündigung von 2019 verstößt gegen § 573 BGB.").body
    assert [word for word, _ in words(body)] == ["gruende", "kuendigung", "verstoesst", "§", "573", "bgb"]
    assert len(words(Body("Wort " * 2000))) == MAX_WORDS


def test_the_excerpt_holds_a_citation_from_the_very_end():
    text = "Gründe\n" + "Das ist ein Satz ohne Belang. " * 300 + "Der Anspruch ist nach § 548 BGB verjährt."
    case = Case.of(parse_text(text, "decision").body, Metadata())
    tokens = excerpt(case, lambda passages: [passage.split() for passage in passages], 20)
    assert (
        " ".join(tokens) == "Gründe Das ist ein Satz ohne Belang. Der Anspruch ist nach § 548 BGB verjährt."
    )


def test_an_absatz_can_only_follow_its_own_section_and_nothing_repeats():
    chain = parse_chain("§ 823 Abs. 1 BGB, § 263 Abs. 3 StGB, § 823 Abs. 2 BGB")
    targets = TargetVocabulary.of([chain])
    first, second, third = (targets.symbols[norm] for norm in chain)
    tort, fraud = (targets.symbols[norm.at(SECTION)] for norm in chain[:2])
    assert targets.encode(chain) == (tort, first, third, fraud, second, END)
    assert set(targets.allowed_after([])) == {tort, fraud}
    assert set(targets.allowed_after([tort, first])) == {third, fraud, END}

import json

import pytest

from chains.methods.contract import Case, Example, Training
from chains.methods.files import write_json
from chains.methods.fingerprints import Fingerprint
from chains.methods.registry import METHODS
from chains.methods.trained import Trained
from corpus.reading.document import Body
from corpus.text.messages import Refusal
from tests.chains.methods.decisions import FRAUD, TOPICS, TORT, body, example

EXAMPLES = [example(number) for number in range(30)]
LEARNERS = [
    ("mlp", {}),
    ("mlp-position", {}),
    ("linear", {"classifier": "logistic"}),
    ("linear", {"classifier": "svm"}),
    ("linear", {"classifier": "bayes", "cutoff": "0.5"}),
]


def trained(name, examples, options=None):
    fingerprints = [Fingerprint.of(example.case) for example in examples]
    return Trained.train(METHODS[name], examples, fingerprints, Training(options or {}))


def chains(model, bodies):
    suggestions = model.suggest([Case(decision) for decision in bodies])
    return [{candidate.norm for candidate in suggestion.norms} for suggestion in suggestions]


@pytest.mark.parametrize(("name", "options"), LEARNERS)
def test_it_learns_which_citations_count_and_which_uncited_norms_go_with_them(name, options):
    model = trained(name, EXAMPLES, options)
    assert chains(model, [body(cited) for cited, _ in TOPICS]) == [set(chain) for _, chain in TOPICS]
    assert chains(model, [Body()]) == [set()]


@pytest.mark.parametrize(("name", "options"), LEARNERS)
def test_one_decision_with_one_norm_is_enough_to_train(name, options):
    assert chains(trained(name, [example(1)], options), [body([FRAUD])]) == [{FRAUD}]


@pytest.mark.parametrize(("name", "options"), [*LEARNERS[1:3], ("rules", {"threshold": "1"})])
def test_a_stored_model_suggests_the_same_and_holds_no_words(name, options, tmp_path):
    model, cases = trained(name, EXAMPLES, options), [example(number).case for number in (0, 1, 50)]
    model.save(tmp_path)
    assert Trained.load(tmp_path).suggest(cases) == model.suggest(cases)
    assert not any(b"Streit" in path.read_bytes() for path in tmp_path.rglob("*.*"))


def test_a_model_in_another_format_is_refused(tmp_path):
    trained("rules", []).save(tmp_path)
    (tmp_path / "method/rules.json").write_text(json.dumps({"format": 0}))
    with pytest.raises(Refusal, match="another version"):
        Trained.load(tmp_path)


def test_only_the_position_perceptron_tells_the_facts_from_the_reasons():
    bodies = [body(reasons=[TORT], facts=[FRAUD]), body(reasons=[FRAUD], facts=[TORT])]
    examples = [Example(0, Case(bodies[0]), (TORT,)), Example(1, Case(bodies[1]), (FRAUD,))]
    assert chains(trained("mlp-position", examples), bodies) == [{TORT}, {FRAUD}]
    assert chains(trained("mlp", examples), bodies) == [{TORT, FRAUD}] * 2


def test_a_suggestion_says_whether_the_model_learned_that_decision():
    cases = [example(3).case, example(33).case]
    assert [answer.remembered for answer in trained("linear", EXAMPLES).suggest(cases)] == [True, False]
    assert [answer.remembered for answer in trained("rules", EXAMPLES).suggest(cases)] == [False, False]


def test_decisions_without_citations_are_refused_with_the_cause():
    with pytest.raises(Refusal, match="cite a statute"):
        trained("linear", [Example(1, Case(Body()), (TORT,))])


def test_a_model_of_the_first_format_loads_and_remembers_its_decisions(tmp_path):
    model = trained("linear", EXAMPLES)
    model.save(tmp_path)
    write_json(
        tmp_path / "model.json", 1, {"method": "linear", "memory": model.fingerprint_index.fingerprints}
    )
    [suggestion] = Trained.load(tmp_path).suggest([EXAMPLES[0].case])
    assert suggestion.remembered
    assert [suggestion] == model.suggest([EXAMPLES[0].case])

import subprocess
import sys

import pytest

from chains.methods import registry
from chains.methods.registry import METHODS, method_named
from corpus.text.messages import Refusal


def test_describing_the_methods_imports_no_heavy_library_and_no_django():
    probe = (
        "import sys, chains.methods.registry as r; [entry.missing for entry in r.METHODS.values()];"
        "print({'django', 'numpy', 'sklearn', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"


def test_an_unknown_method_is_answered_with_the_known_ones():
    with pytest.raises(Refusal, match="ranker, rules, mlp"):
        method_named("doc2vec")


def test_a_method_whose_extra_is_missing_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(registry.EXTRAS, "neural", ("a_module_that_is_not_installed",))
    for attempt in (lambda spec: spec.check({}), lambda spec: spec.starter()):
        with pytest.raises(Refusal, match="Install it"):
            attempt(METHODS["bigru-att"])


@pytest.mark.parametrize(
    ("method", "options", "cause"),
    [
        ("rules", {"treshold": "2"}, "no option “treshold”. Its options: tenor, facts"),
        ("rules", {"threshold": "0"}, "a number from 0.1 to 1000"),
        ("rules", {"threshold": "nan"}, "a number from"),
        ("rules", {"facts": "viel"}, "a number from"),
        ("mlp", {"epochs": "2.5"}, "a whole number"),
        ("linear", {"classifier": "forest"}, "one of: logistic, svm, bayes"),
    ],
)
def test_a_bad_option_is_refused_before_any_training(method, options, cause):
    with pytest.raises(Refusal, match=cause):
        METHODS[method].check(options)

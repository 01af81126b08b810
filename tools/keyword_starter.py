"""Builds the shipped keyword model from decisions and their editorial titles."""

from chains.subjects.keyword_model import STARTER, KeywordModel
from tools.examples import examples

if __name__ == "__main__":
    titled = [example for name in ("train", "more-courts") for example in examples(f"verdicts/{name}")]
    decisions = [(example.case.body, example.title) for example in titled if example.title]
    KeywordModel.fit(decisions, (entry.title for entry in examples("verdicts/chains-only"))).save(STARTER)

"""The top five keywords against editorial titles, beside YAKE and plain TF-IDF.

A keyword is right if the title has all its words, in any inflection. Juver is cross-validated.
"""

import time
from collections.abc import Sequence
from statistics import fmean

import yake
from sklearn.feature_extraction.text import TfidfVectorizer

from chains.methods.contract import Example
from chains.subjects.keyword_model import KeywordModel
from chains.subjects.keywords import KeywordSuggester
from chains.subjects.nouns import stems_of_title
from chains.subjects.vocabulary import stems_of
from corpus.text.stopwords import GERMAN
from tools.examples import examples

TOP, FOLDS = 5, 4
YAKE_EVERY = 8  # it is slow, so all three are also scored on this share


def juver(taught: Sequence[Example], asked: Sequence[Example], titles: list[str]) -> list[list[str]]:
    model = KeywordModel.fit([(example.case.body, example.title) for example in taught], titles)
    suggester = KeywordSuggester(model=model)
    return [[keyword.name for keyword in suggester.suggest(example.case.body, TOP)] for example in asked]


def tf_idf(texts: Sequence[str]) -> list[list[str]]:
    vectorizer = TfidfVectorizer(stop_words=sorted(GERMAN), token_pattern=r"[^\W\d_]{3,}", sublinear_tf=True)
    rows, words = vectorizer.fit_transform(texts), vectorizer.get_feature_names_out()
    return [list(words[row.indices[row.data.argsort()[::-1][:TOP]]]) for row in rows]


def by_yake(texts: Sequence[str], words: int) -> list[list[str]]:
    extractor = yake.KeywordExtractor(lan="de", n=words, top=TOP)
    return [[keyword for keyword, _ in extractor.extract_keywords(text)] for text in texts]


def report(name: str, found: Sequence[Sequence[str]], asked: Sequence[Example]) -> None:
    precision, recall = [], []
    for keywords, example in zip(found, asked, strict=True):
        title, nouns = set(stems_of(example.title)), stems_of_title(example.title)
        right = [stems for stems in map(stems_of, keywords) if title.issuperset(stems)]
        precision.append(len(right) / TOP)
        recall.append(len(nouns & {stem for stems in right for stem in stems}) / max(len(nouns), 1))
    print(f"{name:32} {len(asked):5} decisions  precision {fmean(precision):.3f}  recall {fmean(recall):.3f}")


def main() -> None:
    train, others = (
        [e for e in examples(f"verdicts/{name}") if e.title] for name in ("train", "more-courts")
    )
    titles = [entry.title for entry in examples("verdicts/chains-only")]
    ours: list[list[str]] = [[] for _ in train]
    for fold in range(FOLDS):
        taught = [example for number, example in enumerate(train) if number % FOLDS != fold]
        ours[fold::FOLDS] = juver(taught, train[fold::FOLDS], titles)
    plain = tf_idf([example.case.body.text for example in train + others])
    report("Juver", ours, train)
    report("TF-IDF", plain[: len(train)], train)
    share = slice(0, len(train), YAKE_EVERY)
    report("Juver, a share", ours[share], train[share])
    report("TF-IDF, that share", plain[share], train[share])
    for words in (1, 3):
        started = time.process_time()
        found = by_yake([example.case.body.text for example in train[share]], words)
        report(f"YAKE, up to {words} words, that share", found, train[share])
        print(f"  {(time.process_time() - started) / len(found) * 1000:.0f} ms each")
    report("Juver, other courts", juver(train, others, titles), others)
    report("TF-IDF, other courts", plain[len(train) :], others)


if __name__ == "__main__":
    main()

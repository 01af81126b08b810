"""The settings that methods take, described so that a page can offer them."""

from collections.abc import Mapping
from dataclasses import dataclass

from corpus.text.messages import Message, Refusal


@dataclass(frozen=True)
class Number:
    name: str
    label: Message
    default: float
    least: float
    most: float
    whole: bool = False

    def read(self, typed: Mapping[str, str]) -> float:
        try:
            number = float(typed.get(self.name, "").strip().replace(",", ".") or self.default)
        except ValueError:
            number = float("nan")
        if self.least <= number <= self.most and (number.is_integer() or not self.whole):
            return number
        limits: dict[str, str | int | float] = {"name": self.name, "least": self.least, "most": self.most}
        if self.whole:
            raise Refusal(Message("“%(name)s” must be a whole number from %(least)s to %(most)s.", limits))
        raise Refusal(Message("“%(name)s” must be a number from %(least)s to %(most)s.", limits))


@dataclass(frozen=True)
class Choice:
    name: str
    label: Message
    default: str
    choices: Mapping[str, Message]

    def read(self, typed: Mapping[str, str]) -> str:
        choice = typed.get(self.name, "").strip().lower() or self.default
        if choice in self.choices:
            return choice
        raise Refusal(
            Message(
                "“%(name)s” must be one of: %(choices)s.",
                {"name": self.name, "choices": ", ".join(self.choices)},
            )
        )


@dataclass(frozen=True)
class Source:
    """A file, folder or download that the server is to open. On the page only admins may name one."""

    name: str
    label: Message
    default: str = ""

    def read(self, typed: Mapping[str, str]) -> str:
        return typed.get(self.name, "").strip() or self.default


Option = Number | Choice | Source

TENOR_WEIGHT = Number("tenor", Message("Weight of a citation in the Tenor"), 1, 0, 100)
FACTS_WEIGHT = Number("facts", Message("Weight of a citation in the Tatbestand"), 0.5, 0, 100)
REASONS_WEIGHT = Number("reasons", Message("Weight of a citation in the Gründe"), 1, 0, 100)
THRESHOLD = Number("threshold", Message("Weight that a norm needs to enter the chain"), 2, 0.1, 1000)

CUTOFF = Number("cutoff", Message("Score that a norm needs to enter the chain"), 0.3, 0.01, 1)
EPOCHS = Number("epochs", Message("Most passes over the training data"), 100, 1, 1000, whole=True)
CLASSIFIER = Choice(
    "classifier",
    Message("Classifier"),
    "logistic",
    {
        "logistic": Message("Logistic regression"),
        "svm": Message("Support vector machine"),
        "bayes": Message("Naive Bayes"),
    },
)

PASSES = Number("epochs", Message("Most passes over the training data"), 30, 1, 1000, whole=True)
MINUTES = Number("minutes", Message("Most minutes for each stage of training"), 60, 1, 1200)
VECTORS = Source("vectors", Message("File of word vectors in GloVe’s format (optional)"))
ENCODER = Source(
    "encoder", Message("BERT model, by name or folder"), "distilbert/distilbert-base-german-cased"
)
TUNING = Choice(
    "tuning",
    Message("Encoder"),
    "frozen",
    {"frozen": Message("Keep it as it is"), "tuned": Message("Fine-tune it (wants a GPU)")},
)
REFERENCES = Number(
    "references", Message("Most reference entries to pretrain on"), 5000, 0, 10**6, whole=True
)

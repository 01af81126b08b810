"""The settings that methods take, described so that a page can offer them."""

from collections.abc import Mapping
from dataclasses import dataclass

from corpus.text.messages import Message, Refusal


@dataclass(frozen=True)
class NumberOption:
    name: str
    label: Message
    default: float
    minimum: float
    maximum: float
    whole: bool = False

    def read(self, typed: Mapping[str, str]) -> float:
        try:
            number = float(typed.get(self.name, "").strip().replace(",", ".") or self.default)
        except ValueError:
            number = float("nan")
        if self.minimum <= number <= self.maximum and (number.is_integer() or not self.whole):
            return number
        limits: dict[str, str | int | float] = {
            "name": self.name,
            "least": self.minimum,
            "most": self.maximum,
        }
        if self.whole:
            raise Refusal(Message("“%(name)s” must be a whole number from %(least)s to %(most)s.", limits))
        raise Refusal(Message("“%(name)s” must be a number from %(least)s to %(most)s.", limits))


@dataclass(frozen=True)
class ChoiceOption:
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
class PathOption:
    """A file, folder or download that the server is to open. On the page only admins may name one."""

    name: str
    label: Message
    default: str = ""

    def read(self, typed: Mapping[str, str]) -> str:
        return typed.get(self.name, "").strip() or self.default


Option = NumberOption | ChoiceOption | PathOption

TENOR_WEIGHT = NumberOption("tenor", Message("Weight of a citation in the Tenor"), 1, 0, 100)
FACTS_WEIGHT = NumberOption("facts", Message("Weight of a citation in the Tatbestand"), 0.5, 0, 100)
REASONS_WEIGHT = NumberOption("reasons", Message("Weight of a citation in the Gründe"), 1, 0, 100)
THRESHOLD = NumberOption("threshold", Message("Weight that a norm needs to enter the chain"), 2, 0.1, 1000)

CUTOFF = NumberOption("cutoff", Message("Score that a norm needs to enter the chain"), 0.3, 0.01, 1)
EPOCHS = NumberOption("epochs", Message("Most passes over the training data"), 100, 1, 1000, whole=True)
CLASSIFIER = ChoiceOption(
    "classifier",
    Message("Classifier"),
    "logistic",
    {
        "logistic": Message("Logistic regression"),
        "svm": Message("Support vector machine"),
        "bayes": Message("Naive Bayes"),
    },
)

NEURAL_EPOCHS = NumberOption("epochs", Message("Most passes over the training data"), 30, 1, 1000, whole=True)
MINUTES = NumberOption("minutes", Message("Most minutes for each stage of training"), 60, 1, 1200)
VECTORS = PathOption("vectors", Message("File of word vectors in GloVe’s format (optional)"))
ENCODER = PathOption(
    "encoder", Message("BERT model, by name or folder"), "distilbert/distilbert-base-german-cased"
)
TUNING = ChoiceOption(
    "tuning",
    Message("Encoder"),
    "frozen",
    {"frozen": Message("Keep it as it is"), "tuned": Message("Fine-tune it (wants a GPU)")},
)
REFERENCES = NumberOption(
    "references", Message("Most reference entries to pretrain on"), 5000, 0, 10**6, whole=True
)

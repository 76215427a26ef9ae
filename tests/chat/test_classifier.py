import pytest

from chat.intents.classifier import Classifier
from chat.intents.spelling import split_words
from chat.intents.vocabulary import Vocabulary
from chat.intents.words.yes_no import ANSWERS

EXAMPLES = {
    "praise": ["the food was great", "great service", "really great", "my room is great"],
    "complaint": ["the food was not great", "service not great", "really not great", "my room is not great"],
}


@pytest.fixture
def classifier(tmp_path):
    for label, lines in EXAMPLES.items():
        (tmp_path / label).write_text("\n".join(lines))
    return Classifier({label: tmp_path / label for label in EXAMPLES}, Vocabulary(ANSWERS))


@pytest.mark.parametrize(("text", "label"), [("excellent", "praise"), ("never excellent", "complaint")])
def test_what_is_learnt_of_a_word_holds_for_its_synonyms(classifier, text, label):
    assert classifier.guess(split_words(text), at_least=0.6) == label


def test_a_message_like_no_example_gets_no_guess(classifier):
    assert classifier.guess(split_words("purple bicycle"), at_least=0.8) is None


def test_a_word_is_familiar_only_to_the_labels_whose_examples_hold_it(classifier):
    assert classifier.is_familiar(["not"], "complaint")
    assert not classifier.is_familiar(["not"], "praise")

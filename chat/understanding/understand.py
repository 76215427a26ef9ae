"""The one step that reads typed text. What comes after it sees only meanings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from chat.understanding.examples import opposite
from chat.understanding.loading import current_matcher
from chat.understanding.meanings import Command, Kind, Meaning, Option
from chat.understanding.text import sentences_of, words_of

POSSIBLE, LIKELY, SURE = 0.1, 0.5, 0.85
OWN_WORDS = 0.65  # the chance from which a message is stored as the answer to an open question
MOST_SENTENCES = 4  # more than these are one text, such as a pasted paragraph

NOT_UNDERSTOOD = Meaning(Kind.UNKNOWN)
RULED_OUT = Meaning(Kind.SMALL_TALK, "ruled_out")  # "don't change my address"
ANSWERS = "answer/"  # these labels reply to a closed question
LANGUAGES = "language/"  # and these ask for a language, by its code
NEVER_DETAILS = [  # "Cancle" and "Bonjour" only look like names
    *(f"command/{command}" for command in Command),
    *(f"small_talk/{name}" for name in ("greeting", "thanks", "goodbye", "remark")),
]
YES_OR_NO = ("answer/yes", "answer/no")  # "Ho" is a yes in Marathi and also a surname, so the chat asks
CHANGES_SOMETHING = (Kind.ACTION, Kind.COMMAND, Kind.AGENT)
CAN_BE_A_BUTTON = (*CHANGES_SOMETHING, Kind.TOPIC)
SAYS_LITTLE = (Kind.SMALL_TALK, Kind.UNSURE, Kind.UNKNOWN)


@dataclass(frozen=True)
class Step:
    """What the person may mean just now."""

    options: Callable[[], Sequence[Option]]  # asked for only if the message is not plain
    buttons: Mapping[str, Meaning] = field(default_factory=dict)  # by label, in lower case
    read_plain: Callable[[str], list[Meaning]] = lambda text: []
    read_details: Callable[[str, str | None], list[Meaning]] = lambda text, answer: []


def understand(text: str, step: Step) -> list[Meaning]:
    """The cheapest way first: a button's label, a plain answer, and then the matcher with the details' parser."""
    if button := typed_button(text, step.buttons):
        return [button]
    labels = current_matcher().labels_of(text)
    may_be_a_detail = not any(label in NEVER_DETAILS or label.startswith(LANGUAGES) for label in labels)
    if may_be_a_detail and labels.isdisjoint(YES_OR_NO) and (details := step.read_plain(text)):
        return details
    matches = match_message(text, step.options())
    if all(meaning.kind == Kind.LANGUAGE for _part, meaning in matches):  # "in Hindi" would be read as a place
        may_be_a_detail = False
    answer = "\n".join(part for part, meaning in matches if meaning.kind == Kind.DETAIL)
    others = [meaning for _part, meaning in matches if meaning.kind != Kind.DETAIL]
    if len(journeys := [each for each in others if each.kind == Kind.AGENT]) > 1:
        others = [*(each for each in others if each not in journeys), Meaning(Kind.UNSURE, candidates=tuple(journeys))]
    is_unexplained = all(meaning.kind in (Kind.UNSURE, Kind.UNKNOWN) for _part, meaning in matches)
    # "yes, but my city is Pune" is a correction, and no yes.
    if may_be_a_detail and (details := step.read_details(text, None if is_unexplained else answer)):
        return [*details, *(each for each in others if each.kind not in (Kind.ACTION, *SAYS_LITTLE))]
    return others or [NOT_UNDERSTOOD]


def typed_button(text: str, buttons: Mapping[str, Meaning]) -> Meaning | None:
    """Outside ASCII, one label has several spellings."""
    if text.isascii():
        return buttons.get(text.casefold().rstrip(".!"))
    words = words_of(text)
    return next((meaning for label, meaning in buttons.items() if words_of(label) == words), None)


def match_message(text: str, options: Sequence[Option]) -> list[tuple[str, Meaning]]:
    """One meaning for the whole, unless its sentences mean different things."""
    whole, sentences = match(text, options), sentences_of(text)
    is_an_open_answer = text in whole.data.values() and not whole.is_guess and "?" not in text
    if is_an_open_answer or not 1 < len(sentences) <= MOST_SENTENCES:
        return [(text, whole)]
    matched = [(sentence, match(sentence, options)) for sentence in sentences]
    parts = [(sentence, meaning) for sentence, meaning in matched if meaning.kind not in SAYS_LITTLE]
    if {str(meaning) for _sentence, meaning in parts} <= {str(whole)}:
        has_a_doubt = any(meaning.kind == Kind.UNSURE or meaning is RULED_OUT for _sentence, meaning in matched)
        return [(text, as_one_of_several(whole, text, options) if has_a_doubt else whole)]
    firsts = {str(meaning): (sentence, meaning) for sentence, meaning in reversed(parts) if meaning.kind != Kind.DETAIL}
    kept = [part for part in parts if part[1].kind == Kind.DETAIL or firsts[str(part[1])] == part]
    rest = " ".join(each for each, meaning in matched if meaning.kind in SAYS_LITTLE or each in meaning.data.values())
    return [(sentence, as_one_of_several(meaning, rest, options)) for sentence, meaning in kept]


def as_one_of_several(meaning: Meaning, words: str, options: Sequence[Option]) -> Meaning:
    """A message that says more than one thing is not unmistakable. An open answer gets what meant nothing else."""
    for option in options:
        if str(option.meaning) == str(meaning) and option.words_field:
            return meaning_of(option, words, is_guess=True)
        if str(option.meaning) == str(meaning) and option.is_weighty:
            return replace(meaning, is_guess=True)
    return meaning


def match(text: str, options: Sequence[Option]) -> Meaning:
    labels = current_matcher().labels_of(text)
    if exact := next((option for option in options if not labels.isdisjoint(option.examples)), None):
        return meaning_of(exact, text)
    ranked, ruled_out = rank(text, options)
    answer = None if any(option.words_field for option in ruled_out) else open_answer(text, options)
    if answer and not answer.is_guess and not (ranked and is_unmistakable(text, *ranked[0])):
        return answer  # a question without examples cannot compete, so it comes first
    if ranked and ranked[0][0] >= LIKELY:
        return meaning_of(ranked[0][1], text, is_guess=not is_safe_to_act(text, *ranked[0]))
    if any(option.meaning.kind in CHANGES_SOMETHING for option in ruled_out):
        return answer or RULED_OUT
    return unsure_between(ranked, text) or answer or NOT_UNDERSTOOD


def rank(text: str, options: Sequence[Option]) -> tuple[list[tuple[float, Option]], list[Option]]:
    """The possible options with their chances, likeliest first, and those that a counter-example rules out."""
    matcher, labels = current_matcher(), {label for option in options for label in option.examples}
    margins = matcher.margins(text)
    chances = matcher.chances(margins, labels)
    best, exact = max(chances.values()), matcher.labels_of(text)
    denied = {label for label in labels if chances.get(opposite(label)) == best or opposite(label) in exact}
    ruled_out = [option for option in options if not denied.isdisjoint(option.examples)]
    if ruled_out:
        denied.update(label for option in ruled_out if option.is_weighty for label in option.examples)
        chances = matcher.chances(margins, labels - denied)
    scored = [(sum(chances.get(label, 0) for label in option.examples), option) for option in options]
    return sorted((each for each in scored if each[0] >= POSSIBLE), key=lambda each: -each[0]), ruled_out


def meaning_of(option: Option, text: str, *, is_guess: bool = False) -> Meaning:
    meaning, words = option.meaning, {option.words_field: text} if option.words_field else {}
    return replace(meaning, data={**meaning.data, **words}, is_guess=is_guess or meaning.is_guess)


def is_safe_to_act(text: str, chance: float, option: Option) -> bool:
    """A guess must never cost the person anything."""
    if option.is_weighty:
        return is_unmistakable(text, chance, option)
    return chance >= OWN_WORDS or not option.words_field


def is_unmistakable(text: str, chance: float, option: Option) -> bool:
    """A yes to a closed question may hold one slip of the finger."""
    slips = int(all(label.startswith(ANSWERS) for label in option.examples))
    return chance >= SURE and current_matcher().is_familiar(text, option.examples, slips)


def unsure_between(ranked: list[tuple[float, Option]], text: str) -> Meaning | None:
    offered = [each for each in ranked if each[1].meaning.kind in CAN_BE_A_BUTTON][:3]
    if sum(chance for chance, _option in offered) < LIKELY - POSSIBLE:
        return None
    guesses = [meaning_of(option, text, is_guess=True) for _chance, option in offered]
    guesses = [each for at, each in enumerate(guesses) if each not in guesses[:at]]
    if offered[0][1].words_field or (len(guesses) == 1 and guesses[0].kind == Kind.ACTION):
        return guesses[0]  # which asks its own question
    return Meaning(Kind.UNSURE, candidates=tuple(guesses))


def open_answer(text: str, options: Sequence[Option]) -> Meaning | None:
    """An open question gets a message that is nothing else. If it is unlike the known answers, it is only offered."""
    option = next((option for option in options if option.words_field), None)
    if option is None or "?" in words_of(text):
        return None
    return meaning_of(option, text, is_guess=option.is_weighty or bool(option.examples))

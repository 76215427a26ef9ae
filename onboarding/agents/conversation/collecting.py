"""Collecting the eight details, and having them confirmed."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from chat.memory import ChatMemory
from chat.models import Conversation
from chat.replies import Fact, Reply, buttons, form, postback, quick_replies
from chat.turns import Turn
from chat.understanding.meanings import Kind, Meaning, Option
from onboarding.agents.input_parser import read_details, reading_of
from onboarding.agents.profile.merging import rename_company
from onboarding.details import DETAILS, Details, clean_detail, display_detail
from onboarding.forms import DetailsForm
from onboarding.memory import OnboardingMemory
from onboarding.parsing import Reading
from onboarding.parsing.names import name_to_greet
from onboarding.states import TAKING_DETAILS, State
from onboarding.validators import likely_email

DETAIL_LABELS = ("detail/person", "detail/company", "detail/city", "detail/sentence")


def greet(turn: Turn) -> None:
    conversation = turn.conversation
    details = []
    if turn.message and "action" not in turn.message.payload:
        details = read_details(conversation, turn.message.text, "")
        turn.record_meanings(details)
    reading = reading_of(details)
    problems = _store(turn, reading)
    name = name_to_greet(conversation.details)
    turn.acknowledge(_("Hello, %s!") % name if name else _("Hello!"))
    if next_missing(conversation):
        turn.acknowledge(_("Give me a few details, and I'll research your company and write its profile."))
        _acknowledge_besides_name(turn, reading.details)
    else:
        turn.acknowledge(_("I'll research your company and write its profile."))
    _advance(turn, problems)
    if _ask_about_doubts(turn, reading):
        return
    if conversation.state == State.COLLECTING:
        question = ask_for_next_detail(turn)
        choices = question.payload.get("buttons", ())
        turn.offer(buttons(question.text, *choices, postback(_("Fill in a form instead"), "open_details")))


def next_missing(conversation: Conversation) -> str | None:
    details, memory = conversation.details, OnboardingMemory(conversation)
    excused = {
        "last_name": memory.no_last_name,
        "phone_number": memory.national_phone,
        "company_website": details.get("website_not_ready"),
    }
    return next((name for name in DETAILS if name not in details and not excused.get(name)), None)


def ask_for_next_detail(turn: Turn) -> Reply:
    name = turn.conversation.asking = next_missing(turn.conversation) or ""
    detail = DETAILS[name]
    question = str(detail.question)
    return quick_replies(question, postback(*detail.skip_button)) if detail.skip_button else Reply(question)


def ask_to_confirm_details(turn: Turn) -> Reply:
    turn.conversation.asking = ""
    return buttons(
        _("Here is what I have. Is it all correct?"),
        postback(_("Yes, that's right"), "confirm_details"),
        postback(_("Change something"), "open_details"),
    ).with_facts(known_facts(turn.conversation))


def known_facts(conversation: Conversation) -> list[Fact]:
    shown = {name: display_detail(name, value) for name, value in conversation.details.items()}
    if shown.get("website_not_ready"):
        shown["company_website"] = _("None yet")
    if typed_phone := OnboardingMemory(conversation).national_phone:
        shown["phone_number"] = typed_phone
    return [(detail.label, shown[name]) for name, detail in DETAILS.items() if name in shown]


def offer_details_form(turn: Turn, text: str = "") -> None:
    OnboardingMemory(turn.conversation).form_shown = True
    turn.offer(form(text or _("Use this form, or just tell me."), "details"))


def detail_options(conversation: Conversation) -> list[Option]:
    """A detail, a wish to change one, and the short answers that mean something only to this question."""
    options = [
        Option(Meaning(Kind.DETAIL), [*DETAIL_LABELS, "profile/correction", "profile/website"]),
        *change_options(),
    ]
    if conversation.state not in TAKING_DETAILS:
        return options
    options.append(Option(Meaning(Kind.SMALL_TALK, "remark"), ["detail/mention"]))  # "we supply to Acme"
    if conversation.state == State.CONFIRMING:  # "add that we also sell towels"
        options.append(Option(Meaning(Kind.TOPIC, "profile_edit"), ["topic/profile_edit", "profile/change"]))
    offered = set(ChatMemory(conversation).offered)
    if (detail := DETAILS.get(conversation.asking)) and detail.skip_button:
        skip = detail.skip_button[1]
        options.append(
            Option(Meaning(Kind.ACTION, skip), [f"detail/{skip}", "detail/skip", "profile/skip", "answer/no"])
        )
    elif detail:  # it cannot be skipped, so the person hears why it is needed
        options.append(Option(Meaning(Kind.TOPIC, "why_detail"), ["topic/why_detail", "detail/skip", "profile/skip"]))
    if "confirm_details" in offered and "keep_going" not in offered:
        options.append(Option(Meaning(Kind.ACTION, "open_details"), ["detail/form", "answer/no"]))
    elif conversation.state == State.CONFIRMING and not offered:  # the form is open, and a bare "ok" is about that
        options.append(Option(Meaning(Kind.ACTION, "confirm_details"), ["answer/all_correct"], is_weighty=True))
    return options


def change_options() -> list[Option]:
    """For "my phone number is wrong", and likewise for each detail."""
    return [
        Option(
            Meaning(Kind.ACTION, "change_detail", {"detail": name}, label=_("Change my %s") % detail.label.lower()),
            [f"change_detail/{name}"],
        )
        for name, detail in DETAILS.items()
    ]


def hint(conversation: Conversation) -> str:
    if detail := DETAILS.get(conversation.asking):
        return _("I need your %(detail)s, such as %(example)s.") % {
            "detail": detail.label.lower(),
            "example": detail.example,
        }
    return _("Say yes if the details are right, or correct one, such as “my city is Pune”.")


def change_detail(turn: Turn, name: str) -> None:
    """Asks for it again, so that a bare "Pune" is the new city."""
    turn.conversation.asking, detail = name, DETAILS[name]
    if turn.conversation.state in TAKING_DETAILS:
        choices = [postback(*detail.skip_button)] if detail.skip_button else []
        choices += [postback(_("Fill in a form instead"), "open_details")]
        choices += [postback(_("Leave it as it is"), "keep_going")]
    else:
        choices = [postback(_("Leave it as it is"), "leave_editor")]
    turn.offer(quick_replies(str(detail.question), *choices))


def take_details(turn: Turn, details: Sequence[Meaning]) -> None:
    reading = reading_of(details)
    if replace(reading, guesses={}) != Reading():
        save_reading(turn, reading)
    _ask_about_doubts(turn, reading)


def _ask_about_doubts(turn: Turn, reading: Reading) -> bool:
    """Says whether there were any. A guess is stored only by its button, or by a yes."""
    if reading.guesses:
        question = _("I may have misread that. Is this what you meant?")
        facts = [
            (each.label, each.display(str(reading.guesses[name])))
            for name, each in DETAILS.items()
            if name in reading.guesses
        ]
        values = {name: str(value) for name, value in reading.guesses.items()}
        choices = postback(_("Yes, save that"), "details", **values), postback(_("No"), "keep_going")
        reply = buttons(question, *choices).with_facts(facts)
    elif likely := likely_email(str(reading.details.get("email_id", ""))):
        choices = postback(_("Yes, use that"), "details", email_id=likely), postback(_("No, keep mine"), "keep_going")
        reply = quick_replies(_("Did you mean %s?") % likely, *choices)
    else:
        return False
    conversation = turn.conversation
    if reading.details or not conversation.asking:
        conversation.asking = next_missing(conversation) or ""
    turn.memory.guessed_after = conversation.last_seq
    turn.offer(reply)
    return True


def save_reading(turn: Turn, reading: Reading) -> None:
    conversation, memory = turn.conversation, OnboardingMemory(turn.conversation)
    before, typed_phone = dict(conversation.details), memory.national_phone
    problems = _store(turn, reading)
    if memory.form_shown:
        memory.form_shown = False
        turn.next_step()  # that form holds the old values, and saving it would bring them back
    updates = {name: value for name, value in reading.details.items() if before.get(name) != value}
    if corrected := [name for name in updates if name in before or conversation.state == State.CONFIRMING]:
        turn.acknowledge(describe_update(conversation.details, corrected))
    elif typed_phone and reading.national_phone and not (updates or problems):
        turn.acknowledge(_("I've updated your phone number to %s.") % reading.national_phone)
    elif "first_name" in updates:
        name = name_to_greet(conversation.details)
        turn.acknowledge(_("Nice to meet you, %s.") % name if name else _("Nice to meet you."))
        _acknowledge_besides_name(turn, updates)
    elif reading.no_last_name or "website_not_ready" in updates:
        turn.acknowledge(_("No problem."))
    elif updates.keys() - {conversation.asking}:
        turn.acknowledge(_("Thanks, I have your %s.") % _list_labels(updates))
    elif not problems:
        turn.acknowledge(_("Thanks."))
    _advance(turn, problems)


def save_form(turn: Turn, form: DetailsForm) -> None:
    conversation, memory = turn.conversation, OnboardingMemory(turn.conversation)
    before = dict(conversation.details)
    for name in form.emptied:
        conversation.details.pop(name, None)
    if "phone_number" in form.emptied:
        memory.national_phone = None
    problems = _store(turn, Reading(form.given, no_last_name="last_name" in form.emptied and "last_name" in before))
    changed = [name for name in DETAILS if before.get(name) != conversation.details.get(name)]
    if len(changed) > 3:
        turn.acknowledge(_("Thanks, I've saved your details."))
    else:
        turn.acknowledge(_("Thanks, I've updated your %s.") % _list_labels(changed) if changed else _("Thanks."))
    memory.form_shown = False
    turn.next_step()
    _advance(turn, problems)


def describe_update(details: Details, names: Collection[str]) -> str:
    phrase = _("your %(detail)s to %(value)s")
    shown = {name: each.display(str(details[name])) for name, each in DETAILS.items() if name in names}
    changes = [phrase % {"detail": DETAILS[name].label.lower(), "value": value} for name, value in shown.items()]
    if "website_not_ready" in names:
        changes.append(_("your website to “none yet”"))
    return _("I've updated %s.") % str(get_text_list(changes, _("and"))).removesuffix(".")


def set_details(conversation: Conversation, updates: Details) -> None:
    details = conversation.details
    if "company_name" in details and "company_name" in updates:
        _rename_in_answers(OnboardingMemory(conversation), str(details["company_name"]), str(updates["company_name"]))
    details.update(updates)
    if "company_website" in updates:
        details.pop("website_not_ready", None)
    elif "website_not_ready" in updates:
        details.pop("company_website", None)


def _rename_in_answers(memory: OnboardingMemory, old: str, new: str) -> None:
    if memory.answers:
        memory.answers = {number: rename_company(text, old, new) for number, text in memory.answers.items()}
    if memory.facts:
        memory.facts = [rename_company(fact, old, new) for fact in memory.facts]


def _acknowledge_besides_name(turn: Turn, updates: Details) -> None:
    if others := _list_labels(updates.keys() - {"first_name", "last_name"}):
        turn.acknowledge(_("I've noted your %s.") % others)


def _list_labels(names: Collection[str]) -> str:
    return str(get_text_list([detail.label.lower() for name, detail in DETAILS.items() if name in names], _("and")))


def _store(turn: Turn, reading: Reading) -> list[str]:
    """Returns advice on whatever could not be stored."""
    details, memory = turn.conversation.details, OnboardingMemory(turn.conversation)
    problems = list(reading.problems.values())
    set_details(turn.conversation, reading.details)
    if reading.no_last_name:
        memory.no_last_name = True
        details.pop("last_name", None)
    if "phone_number" in reading.details:
        memory.national_phone = None
    elif reading.national_phone:
        memory.national_phone = reading.national_phone
        details.pop("phone_number", None)
    if (typed_phone := memory.national_phone) and "country" in details:
        memory.national_phone = None
        try:
            details["phone_number"] = clean_detail("phone_number", typed_phone, details["country"])
        except ValidationError as error:
            problems += error.messages
    return problems


def _advance(turn: Turn, problems: list[str]) -> None:
    for advice in problems:
        turn.acknowledge(advice)
    is_confirming = turn.conversation.state == State.CONFIRMING
    if next_missing(turn.conversation):
        if is_confirming:
            turn.move(State.COLLECTING, "a detail was removed")
    elif is_confirming:
        turn.next_step()  # so that a yes to the old details cannot confirm these
    else:
        turn.move(State.CONFIRMING, "details complete")

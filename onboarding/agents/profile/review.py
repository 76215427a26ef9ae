"""What the person does with a profile: approves it, rejects it or changes it."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from chat.commands import refuse_stale_button
from chat.models import Conversation
from chat.replies import Button, Reply, buttons, link, postback, quick_replies
from chat.turns import Turn
from onboarding.agents.profile import brief, drafting, edit_commands, editor, merging, versions
from onboarding.forms import OwnContactForm, SectionChoiceForm, SectionForm, VersionForm
from onboarding.gemini import calls
from onboarding.limits import SectionTooLarge
from onboarding.memory import OnboardingMemory
from onboarding.models import ProfileVersion
from onboarding.sections import Draft, Section
from onboarding.states import SHOWING_PROFILE

# Other apps append here to add a button under an approved profile.
next_steps: list[Callable[[Conversation], Button]] = []


def ask_for_verdict(turn: Turn) -> Reply:
    version = versions.current_version(turn.conversation)
    is_shown = merging.shows_own_contact(version.draft, version.details)
    contact = _("Hide my phone and email") if is_shown else _("Show my phone and email")
    choices = [
        postback(_("Approve"), "approve", version=version.number),
        postback(_("Edit a section"), "open_section"),
        postback(_("Add a PDF, link or text"), "open_source"),
        postback(_("Change my details"), "choose_detail"),
        postback(contact, "own_contact", shown=not is_shown),
        postback(_("It's not right"), "reject"),
    ]
    if versions.can_undo(version):
        choices.insert(1, postback(_("Undo"), "undo", version=version.number))
    if version.cause == ProfileVersion.Cause.DRAFTED and OnboardingMemory(turn.conversation).research_fell_short:
        choices.append(postback(_("Try the research again"), "research_again"))
    return buttons(_("How does your profile look? Approve it, or tell me what to change."), *choices)


def offer_approved_profile(turn: Turn) -> Reply:
    profile = versions.current_version(turn.conversation).profile
    return buttons(
        _("Your profile is approved and saved. You can download it from its page, and change it here at any time."),
        link(_("View profile"), profile.get_absolute_url(), lasting=True),
        *(next_step(turn.conversation) for next_step in next_steps),
        postback(_("Edit a section"), "open_section"),
        postback(_("Add a PDF, link or text"), "open_source"),
        postback(_("Change my details"), "choose_detail"),
    )


def change(turn: Turn, request: str) -> None:
    if turn.conversation.state not in SHOWING_PROFILE:
        if edit_commands.words_to_add(request):
            drafting.keep_fact(turn, request)
        else:
            drafting.put_off_change(turn)
        return
    try:
        draft = edit_commands.apply_command(request, versions.current_version(turn.conversation).draft)
    except SectionTooLarge as error:
        versions.refuse_change(turn, error)
    else:
        _revise_or_pass_on(turn, draft, request)


def add_fact(turn: Turn, fact: str) -> None:
    _revise_or_pass_on(turn, edit_commands.add_fact(fact, versions.current_version(turn.conversation).draft), fact)


def shorten(turn: Turn) -> None:
    if turn.conversation.state in SHOWING_PROFILE:
        draft = versions.current_version(turn.conversation).draft
        shorter = brief.shorten(draft, list(Section))
        _revise_or_pass_on(
            turn, shorter if shorter != draft else None, "Make the overview and the positioning briefer."
        )
    elif drafting.is_revising(turn.conversation):
        drafting.put_off_change(turn)
    else:
        OnboardingMemory(turn.conversation).brief = True
        turn.acknowledge(_("I'll keep the profile brief."))


def lengthen(turn: Turn) -> None:
    memory = OnboardingMemory(turn.conversation)
    was_brief, memory.brief = memory.brief, False
    if turn.conversation.state not in SHOWING_PROFILE:
        turn.acknowledge(_("I won't shorten the profile."))
    elif was_brief:
        drafting.start_drafting(turn, "detail requested")
    else:
        _revise_or_pass_on(turn, None, "Make it more detailed.")


def _revise_or_pass_on(turn: Turn, draft: Draft | None, request: str) -> None:
    """With no draft, the request goes to Gemini, or else to the editor."""
    if draft:
        versions.revise(turn, draft)
    elif calls.is_configured():
        drafting.start_revising(turn, request)
    else:
        editor.offer_editor_for(turn, request)


def reject(turn: Turn) -> None:
    draft = versions.current_version(turn.conversation).draft
    turn.acknowledge(_("Let's put it right. You could correct a fact, remove something or make it shorter."))
    if empty := [str(section.label) for section, claims in draft.items() if not claims]:
        turn.acknowledge(_("You could also fill in %s.") % ", ".join(empty[:3]))
    turn.offer(
        quick_replies(
            _("What should change?"),
            postback(_("Edit a section"), "open_section"),
            postback(_("Add a PDF, link or text"), "open_source"),
            postback(_("Make it brief"), "shorten"),
            postback(_("That's not my company"), "wrong_company"),
        )
    )


def press_approve(turn: Turn, form: VersionForm) -> None:
    if _is_about_current_version(turn, form):
        versions.approve(turn)


def press_undo(turn: Turn, form: VersionForm) -> None:
    if _is_about_current_version(turn, form):
        versions.undo(turn)


def press_own_contact(turn: Turn, form: OwnContactForm) -> None:
    version = versions.current_version(turn.conversation)
    versions.revise(turn, merging.set_own_contact(version.draft, version.details, shown=form.cleaned_data["shown"]))


def open_section(turn: Turn, form: SectionChoiceForm) -> None:
    editor.offer_editor(turn, form.cleaned_data["section"])


def save_section(turn: Turn, form: SectionForm) -> None:
    """A change to another section since the editor was opened, as in a second tab, is no conflict."""
    section, current = form.cleaned_data["section"], versions.current_version(turn.conversation)
    opened = current.profile.versions.filter(number=form.cleaned_data["version"]).first()
    if opened and opened.draft[section] == current.draft[section]:
        editor.replace_section(turn, section, form.cleaned_data["lines"])
    else:
        turn.refuse(_("That section has changed since you opened it. Open it again, and copy over what you need."))


def _is_about_current_version(turn: Turn, form: VersionForm) -> bool:
    is_current = form.cleaned_data["version"] == versions.current_version(turn.conversation).number
    if not is_current:
        refuse_stale_button(turn)
    return is_current

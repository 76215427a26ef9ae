from typing import Any, cast

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.crypto import get_random_string
from django.utils.text import slugify
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget

from chat.models import MAX_TEXT_LENGTH, Conversation
from chat.understanding.examples import UNKNOWN, shipped_examples
from chat.understanding.loading import load_matcher
from chat.understanding.text import words_of
from console.teaching.models import Topic
from console.teaching.questions import mask_contacts
from console.teaching.trials import conversations_at_steps
from core.admin import StepForm

FEWEST_EXAMPLES, MOST_EXAMPLES, LONGEST_EXAMPLE = 3, 2000, 200


def check_examples(topic: Topic, lines: list[str]) -> str:
    """Returns them as they are stored: one on each line, with no repeats."""
    examples = {tuple(words_of(line)): " ".join(line.split()) for line in lines if words_of(line)}
    others = Topic.objects.exclude(pk=topic.pk).filter(is_active=True)
    elsewhere = {tuple(words_of(line)): other for other in others for line in other.examples.splitlines()}
    if len(examples) + len(elsewhere) > MOST_EXAMPLES:
        raise ValidationError(_("All topics together can have %d of your examples. Remove some.") % MOST_EXAMPLES)
    if len(examples) < FEWEST_EXAMPLES and not topic.is_built_in:
        raise ValidationError(_("Give at least %d different examples.") % FEWEST_EXAMPLES)
    stored = topic.examples.splitlines()
    for words, example in examples.items():
        if words in elsewhere:
            problem = _("“%(example)s” is already an example of “%(topic)s”.")
            raise ValidationError(problem % {"example": example, "topic": elsewhere[words]})
        if example not in stored:
            check_new_example(example, topic)
    return "\n".join(examples.values())


def check_new_example(example: str, topic: Topic) -> None:
    rivals = {label for label in shipped_examples() if not label.startswith("not ")} - {UNKNOWN, f"topic/{topic.key}"}
    if len(example) > LONGEST_EXAMPLE:
        problem = _("“%(start)s…” is too long. Keep an example to %(most)d characters.")
        raise ValidationError(problem % {"start": example[:30], "most": LONGEST_EXAMPLE})
    if mask_contacts(example) != example or any(str(mark) in example for mark in (_("[email]"), _("[number]"), "XXXX")):
        raise ValidationError(_("Reword “%s” without the email address or number. Examples are kept.") % example)
    if load_matcher().labels_of(example).intersection(rivals):
        raise ValidationError(_("“%s” already means something else to the chat. Reword it or leave it out.") % example)


def translation_fields(topic: Topic | None) -> dict[str, forms.Field]:
    """For each language but English. The catalogues translate a built-in topic's title."""
    fields: dict[str, forms.Field] = {}
    for code, _name in settings.LANGUAGES[1:]:
        language = {"language": get_language_info(code)["name"]}
        if not (topic and topic.is_built_in):
            fields[f"title_{code}"] = forms.CharField(
                label=_("Title in %(language)s") % language,
                max_length=100,
                required=False,
                widget=UnfoldAdminTextInputWidget,
            )
        fields[f"answer_{code}"] = forms.CharField(
            label=_("Answer in %(language)s") % language,
            help_text=_(
                "If you write an English answer and leave this empty, people who chat in %(language)s get your "
                "English, and are told that it is not translated yet. When you change one, change the other."
            )
            % language,
            max_length=2000,
            required=False,
            widget=UnfoldAdminTextareaWidget(attrs={"rows": 6}),
        )
    return fields


class TopicForm(forms.ModelForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        if topic := options.get("instance"):
            stored = {
                f"{part}_{code}": text for code, parts in topic.translations.items() for part, text in parts.items()
            }
            options["initial"] = stored
        super().__init__(*args, **options)
        if "answer" not in self.fields:  # for those who may only read
            return
        answer, examples = self.fields["answer"], self.fields["examples"]
        answer.widget.attrs["rows"] = examples.widget.attrs["rows"] = 6
        answer.required = not self.instance.is_built_in
        if self.instance.is_built_in:
            answer.help_text = _(
                "Leave this empty, or empty it again, for the built-in answer, which is worked out for each person: "
                "their price, their due date, their refund. Your words would go to everyone alike, in both journeys. "
                "The built-in answer's buttons stay."
            )
            examples.help_text = _("More ways to ask it, in any language, one on each line, with no personal details.")
        else:
            answer.help_text = _("Plain text, in English. It is given in both journeys.")
            examples.help_text = _(
                "Three or more ways to ask it in each language, one on each line, with no personal details."
            )
            self.fields["title"].help_text = _("People see it on a button, when the chat is not sure what they mean.")

    def save(self, commit: bool = True) -> Topic:
        self.instance.translations = {}
        for name in translation_fields(self.instance):
            if text := "\n".join(self.cleaned_data[name].splitlines()):
                part, _separator, code = name.partition("_")
                self.instance.translations.setdefault(code, {})[part] = text
        return super().save(commit)

    def clean_title(self) -> str:
        title = self.cleaned_data["title"]
        if Topic.objects.exclude(pk=self.instance.pk).filter(title__iexact=title).exists():
            raise ValidationError(_("Another topic has this title."))
        if not self.instance.key:  # the random part keeps it apart from any other, built in or not
            self.instance.key = f"{slugify(title)[:40] or 'staff'}-{get_random_string(4, 'bcdfghjkmnpqrstvwxz')}"
        return title

    def clean_answer(self) -> str:
        return "\n".join(self.cleaned_data["answer"].splitlines())

    def clean_examples(self) -> str:
        return check_examples(self.instance, self.cleaned_data["examples"].splitlines())


class ExampleForm(StepForm):
    example = forms.CharField(
        label=_("Example"),
        help_text=_(
            "Write the question in your own words. It is kept after an erasure, so leave personal details out."
        ),
        max_length=LONGEST_EXAMPLE,
        widget=UnfoldAdminTextInputWidget(attrs={"autocomplete": "off"}),
    )
    topic = forms.ModelChoiceField(
        Topic.objects.filter(is_active=True), label=_("Topic"), widget=UnfoldAdminSelectWidget
    )


class TrialForm(forms.Form):
    text = forms.CharField(
        label=_("Message"), max_length=MAX_TEXT_LENGTH, widget=UnfoldAdminTextareaWidget(attrs={"rows": 2})
    )
    step = forms.ChoiceField(
        label=_("Step"),
        help_text=_("A step is listed while some conversation is at it. Nothing is sent or stored."),
        required=False,
        error_messages={"invalid_choice": _("Nobody is at that step any more. Choose another.")},
        widget=UnfoldAdminSelectWidget,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.steps = conversations_at_steps()
        cast(forms.ChoiceField, self.fields["step"]).choices = [(key, step[0]) for key, step in self.steps.items()]

    def clean_step(self) -> Conversation:
        return self.steps[self.cleaned_data["step"]][1]

from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _

from chat.masking import mask_identifiers
from chat.models import Conversation
from chat.topics import built_in, built_in_answer
from chat.understanding.examples import shipped_examples
from chat.understanding.text import words_of
from console.pages import Page, render_page, require
from console.teaching.forms import ExampleForm, TopicForm, TrialForm, check_examples, translation_fields
from console.teaching.models import Topic, UnansweredQuestion
from console.teaching.questions import close_question, collect_questions, mask_contacts, open_questions
from console.teaching.topics import refresh_topics
from console.teaching.trials import try_message
from core.admin import Facts, ReadOnly, StaffActions, step_context, submit
from core.audit import audit, staff_actor

QUESTIONS = "admin:console_unansweredquestion_changelist"
NO_TOPIC_FITS = _("If no topic fits, add one under Topics first.")


@admin.register(Topic)
class TopicAdmin(StaffActions):
    list_display = ["title", "answered_with", "untranslated", "example_count", "is_active"]
    list_before_template = "console/teaching/tabs.html"
    search_fields = ["title", "answer", "examples"]
    has_delete_permission = ReadOnly.has_delete_permission  # old messages name it, and old buttons ask for it

    def get_urls(self) -> list[URLPattern]:
        return [path("try/", self.admin_site.admin_view(show_trial), name="console_topic_try"), *super().get_urls()]

    def get_fields(self, request: HttpRequest, obj: Topic | None = None) -> list[str]:
        may_write = obj is None or self.has_change_permission(request, obj)
        translations = list(translation_fields(obj)) if may_write else ["translated"]
        if obj and obj.is_built_in:
            return ["title", "usual_answer", "answer", *translations, "shipped", "examples"]
        return ["title", "answer", *translations, "examples", "is_active"]

    def get_form(self, request: HttpRequest, obj: Topic | None = None, **options: Any) -> Any:
        form = type("TopicForm", (TopicForm,), translation_fields(obj))
        return super().get_form(request, obj, **options | {"form": form})

    def get_readonly_fields(self, request: HttpRequest, obj: Topic | None = None) -> list[str]:
        return ["translated", "title", "usual_answer", "shipped"] if obj and obj.is_built_in else ["translated"]

    def save_model(self, request: HttpRequest, obj: Topic, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        transaction.on_commit(refresh_topics, robust=True)

    @admin.display(description=_("answer"))
    def answered_with(self, topic: Topic) -> object:
        if not topic.is_built_in:
            return _("Added by staff")
        return _("Reworded") if topic.answer or topic.translations else _("Built in")

    @admin.display(description=_("not translated into"))
    def untranslated(self, topic: Topic) -> str:
        missing = [code for code, _name in settings.LANGUAGES[1:] if "answer" not in topic.translations.get(code, {})]
        return ", ".join(get_language_info(code)["name"] for code in missing) if topic.answer else ""

    @admin.display(description=_("translations"))
    def translated(self, topic: Topic) -> str:
        texts = (text for parts in topic.translations.values() for text in parts.values())
        return format_html_join("", "<p>{}</p>", zip(texts))

    @admin.display(description=_("your examples"))
    def example_count(self, topic: Topic) -> int:
        return len(topic.examples.splitlines())

    @admin.display(description=_("built-in answer, for a new visitor"))
    def usual_answer(self, topic: Topic) -> str:
        return built_in_answer(Conversation(), topic.key).text if topic.key in built_in else ""

    @admin.display(description=_("some built-in examples"))
    def shipped(self, topic: Topic) -> str:
        return format_html_join("", "<p>{}</p>", zip(shipped_examples().get(f"topic/{topic.key}", [])[:5]))


def show_trial(request: HttpRequest) -> HttpResponse:
    """By POST, so that the message is in no address or log."""
    require(request, "console.view_topic")
    form, trial = TrialForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        refresh_topics()
        trial = try_message(mask_identifiers(form.cleaned_data["text"]), form.cleaned_data["step"])
    return render_page(request, "console/teaching/trial.html", title=_("Try a message"), form=form, trial=trial)


@admin.register(UnansweredQuestion)
class UnansweredQuestionAdmin(ReadOnly, StaffActions):
    def get_urls(self) -> list[URLPattern]:
        view, name = self.admin_site.admin_view, "console_unansweredquestion"
        return [
            path("", view(list_questions), name=f"{name}_changelist"),
            path("<int:object_id>/teach/", view(teach_question), name=f"{name}_teach"),
        ]


def list_questions(request: HttpRequest) -> HttpResponse:
    require(request, "console.view_unansweredquestion")
    if request.method == "POST":
        return dismiss_questions(request)
    collect_questions()
    page = Page.of(open_questions(), request)
    rows = [(question.message, mask_contacts(question.message.text)) for question in page.records]
    title = _("Questions we could not answer")
    return render_page(request, "console/teaching/questions.html", title=title, page=page, rows=rows)


@transaction.atomic
def dismiss_questions(request: HttpRequest) -> HttpResponse:
    """The page names the ones that it showed, so a question that has arrived since then stays."""
    require(request, "console.change_unansweredquestion")
    ids = [int(each) for each in request.POST.get("dismiss", "").split()[:100] if each.isdecimal() and len(each) < 19]
    for question in open_questions().filter(pk__in=ids):
        close_question(question, actor=staff_actor(request))
    return redirect(QUESTIONS)


def teach_question(request: HttpRequest, object_id: int) -> HttpResponse:
    require(request, "console.view_unansweredquestion", "console.change_topic")
    questions = UnansweredQuestion.objects.select_related("message").filter(message__owner_only=False)
    question, actor = get_object_or_404(questions, pk=object_id), staff_actor(request)
    form = ExampleForm(request.POST if request.method == "POST" else None)

    def facts_of(question: UnansweredQuestion) -> Facts:
        return {_("They wrote"): mask_contacts(question.message.text), _("Still on the list"): question.is_open}

    def locked_facts() -> Facts:
        return facts_of(get_object_or_404(questions.select_for_update(of=["self"]), pk=object_id))

    if form.is_bound:
        submit(form, locked_facts, lambda: add_example(question, actor=actor, **form.cleaned_data))
    if form.is_valid():
        messages.success(request, _("The example was added to “%s”.") % form.cleaned_data["topic"])
        return redirect(QUESTIONS)
    context = step_context(form, facts_of(question)) | {"back": reverse(QUESTIONS), "note": NO_TOPIC_FITS}
    return render_page(request, "admin/step.html", title=_("Make it an example"), **context)


def add_example(question: UnansweredQuestion, *, topic: Topic, example: str, actor: str) -> None:
    topic = Topic.objects.select_for_update().get(pk=topic.pk)
    if not words_of(example):
        raise ValidationError(_("An example needs some words."))
    topic.examples = check_examples(topic, [*topic.examples.splitlines(), example])
    topic.save()
    audit(actor, "topic.changed", topic, reason="examples")
    close_question(question, actor=actor, taught_to=topic)
    transaction.on_commit(refresh_topics, robust=True)

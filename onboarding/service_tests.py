"""Tries the Gemini key on each configured model, with a small live call of each kind that onboarding makes to it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from django.conf import settings

from core.service_tests import Result, Verdict, service_test
from onboarding.gemini import calls
from onboarding.gemini.adapter import Prompt
from onboarding.gemini.results import GeminiError, Reason
from onboarding.models import SearchMode

MODEL_SETTINGS = ("GEMINI_CHAT_MODEL", "GEMINI_RESEARCH_MODEL", "GEMINI_FALLBACK_MODEL")
EXPLANATIONS = {
    Reason.BAD_KEY: "Google refused GEMINI_API_KEY. Make a new key, in a project with billing.",
    Reason.NO_BILLING: "Billing is off for the key's project, or its prepaid credit is spent. See Google AI Studio.",
    Reason.UNKNOWN_MODEL: "Google has no such model; it may be retired. Set {setting} to a current one.",
    Reason.QUOTA_SPENT: "The project's daily quota is spent. Turn on billing, or wait for tomorrow's.",
    Reason.RATE_LIMITED: "The project is over its rate limit. Try again in a minute.",
    Reason.BAD_REQUEST: "Google refused the request. Check that {setting} accepts GEMINI_THINKING_LEVEL.",
    Reason.UNAVAILABLE: "Gemini could not be reached. Check the network and GOOGLE_GEMINI_BASE_URL.",
    Reason.TIMED_OUT: "Gemini did not answer in time. Try again, and check the network.",
}
UNUSABLE_REPLY = "The key works, but the reply was unusable ({reason}). Try again, or change {setting}."
FEATURE_REFUSED = "Google refused it. Set {setting} to a model that supports it."
SCHEMA = {"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]}
SEARCH_QUESTION = "Use Google Search once, and give one of today's headlines from India."


@service_test
def check_gemini() -> Iterator[Result]:
    if not calls.is_configured():
        yield Result("Gemini", Verdict.NOT_SET_UP, "Onboarding works without it. Set GEMINI_API_KEY to turn it on.")
        return
    for model, setting in {getattr(settings, setting): setting for setting in MODEL_SETTINGS}.items():
        yield _check_model(model, setting)


def _check_model(model: str, setting: str) -> Result:
    service = f"Gemini ({model})"
    prompt = Prompt(
        model,
        "Reply with the word OK.",
        thinking_level=settings.GEMINI_THINKING_LEVEL,
        max_output_tokens=1024,
        timeout=30,
    )
    gemini = calls.client()
    trials: dict[str, Callable[[], object]] = {
        "A plain call": lambda: gemini.text(prompt),
        "A JSON schema": lambda: gemini.structured(prompt, SCHEMA),
    }
    if setting != "GEMINI_CHAT_MODEL":
        trials["Streaming"] = lambda: gemini.stream(prompt, lambda text: None)
        if settings.GEMINI_SEARCH != SearchMode.OFF:
            question = replace(prompt, input=SEARCH_QUESTION, max_output_tokens=4096)
            trials["Search"] = lambda: gemini.stream(question, lambda text: None, search=True)
    for index, (feature, call) in enumerate(trials.items()):
        try:
            call()
        except GeminiError as error:
            # Once a plain call has worked, the thinking level is not what Google objects to.
            is_unsupported = index > 0 and error.reason == Reason.BAD_REQUEST
            advice = FEATURE_REFUSED if is_unsupported else EXPLANATIONS.get(error.reason, UNUSABLE_REPLY)
            explanation = advice.format(setting=setting, reason=error.reason)
            return Result(service, Verdict.FAILED, f"{feature} failed. {explanation}")
    return Result(service, Verdict.OK)

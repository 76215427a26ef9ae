"""Calls to Gemini on behalf of a conversation: each is checked against the budgets, and recorded."""

import json
import logging
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import cache
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.template.loader import render_to_string
from django.utils import timezone

from core.models import Job
from onboarding.gemini.adapter import Gemini, Prompt
from onboarding.gemini.results import GeminiError, Reason, Result, Usage
from onboarding.models import ModelCall

logger = logging.getLogger(__name__)

Purpose = ModelCall.Purpose
Send = Callable[[Gemini, Prompt], Result]

INTERACTIVE = (Purpose.PARSE, Purpose.ASIDE)
INTERACTIVE_TIMEOUT_S = 10  # inside the time for which the chat holds back later messages
CHARACTERS_A_TOKEN = 4
USUAL_OUTPUT_TOKENS = 2000
PROFILE_TOKENS = 16_384  # a whole profile with its quotes, or in Hindi
USUAL_SEARCHES = 5


class NoAnswer(Exception):
    """Gemini failed, or a budget is spent. The caller falls back on local code."""


def is_configured() -> bool:
    return bool(settings.GEMINI_API_KEY)


def client() -> Gemini:
    return _client(settings.GEMINI_API_KEY, settings.GOOGLE_GEMINI_BASE_URL)


@cache
def _client(api_key: str, base_url: str) -> Gemini:
    return Gemini(api_key, base_url)


def ask(job: Job, purpose: Purpose, material: dict[str, Any], send: Send) -> Result:
    """The instructions come from the purpose's template. Text from outside travels apart from them, as JSON."""
    is_quick = purpose in INTERACTIVE
    prompt = Prompt(
        model=settings.GEMINI_CHAT_MODEL if is_quick else settings.GEMINI_RESEARCH_MODEL,
        input=json.dumps(material, ensure_ascii=False),
        system=render_to_string(f"onboarding/prompts/{purpose}.txt"),
        thinking_level=settings.GEMINI_THINKING_LEVEL,
        timeout=min(INTERACTIVE_TIMEOUT_S, settings.GEMINI_TIMEOUT) if is_quick else settings.GEMINI_TIMEOUT,
    )
    if purpose in (Purpose.PROFILE, Purpose.REVISION):
        prompt = replace(prompt, max_output_tokens=PROFILE_TOKENS)
    for model in (prompt.model, settings.GEMINI_FALLBACK_MODEL):
        try:
            return _call_and_record(job, purpose, replace(prompt, model=model), send)
        except GeminiError as error:
            logger.warning("%s (%s, %s)", error, purpose, model)
            if error.reason != Reason.UNKNOWN_MODEL:
                break
    raise NoAnswer


def estimate_cost(model: str, usage: Usage) -> Decimal:
    price_in, price_out = settings.GEMINI_PRICES.get(model, settings.GEMINI_USUAL_PRICE)
    tokens = (usage.input_tokens * price_in + usage.output_tokens * price_out) / 1_000_000
    return tokens + usage.searches * settings.GEMINI_SEARCH_PRICE


def _call_and_record(job: Job, purpose: Purpose, prompt: Prompt, send: Send) -> Result:
    call = _reserve(job, purpose, prompt)
    started = monotonic()
    try:
        result = send(client(), prompt)
        _settle(call, "completed", result.usage)
        return result
    except GeminiError as error:
        _settle(call, error.reason, error.usage)
        raise
    finally:
        call.milliseconds = round(1000 * (monotonic() - started))
        call.save(update_fields=["outcome", "input_tokens", "output_tokens", "searches", "milliseconds", "cost"])


@transaction.atomic
def _reserve(job: Job, purpose: Purpose, prompt: Prompt) -> ModelCall:
    """Written first, so that calls under way count against the budgets, as do those that Stop or a crash cuts off."""
    assert job.conversation_id
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    if (
        _spent(conversation_id=job.conversation_id) >= settings.GEMINI_CONVERSATION_BUDGET
        or _spent(created_at__gte=midnight) >= settings.GEMINI_DAILY_BUDGET
    ):
        logger.warning("A Gemini budget is spent, so no call was made (%s).", purpose)
        raise NoAnswer
    guess = Usage(
        input_tokens=len(prompt.system + prompt.input) // CHARACTERS_A_TOKEN,
        output_tokens=USUAL_OUTPUT_TOKENS,
        searches=USUAL_SEARCHES if purpose == Purpose.RESEARCH else 0,
    )
    cost = estimate_cost(prompt.model, guess)
    return ModelCall.objects.create(conversation_id=job.conversation_id, purpose=purpose, model=prompt.model, cost=cost)


def _settle(call: ModelCall, outcome: str, usage: Usage) -> None:
    call.outcome = outcome
    call.input_tokens, call.output_tokens, call.searches = usage.input_tokens, usage.output_tokens, usage.searches
    is_cost_unknown = outcome in (Reason.CUT_OFF, Reason.TIMED_OUT) and not usage.output_tokens
    if not is_cost_unknown:
        call.cost = estimate_cost(call.model, usage)


def _spent(**which: object) -> Decimal:
    return ModelCall.objects.filter(**which).aggregate(total=Sum("cost"))["total"] or Decimal(0)

"""Reading websites, and Gemini. docs/onboarding.md and docs/gemini.md explain each setting."""

from decimal import Decimal

from django.core.exceptions import ImproperlyConfigured

from config.settings.installation import IS_LOCAL, env

SITE_RENDERER = env.str("SITE_RENDERER", "auto")
if SITE_RENDERER not in ("auto", "off", "unsandboxed"):
    raise ImproperlyConfigured("SITE_RENDERER must be auto, off or unsandboxed.")
if SITE_RENDERER == "unsandboxed" and not IS_LOCAL:
    raise ImproperlyConfigured("SITE_RENDERER=unsandboxed is for tests. A public installation must use auto or off.")

GEMINI_API_KEY = env.str("GEMINI_API_KEY", "")
GOOGLE_GEMINI_BASE_URL = env.str("GOOGLE_GEMINI_BASE_URL", "")
GEMINI_SEARCH = env.str("GEMINI_SEARCH", "show")
if GEMINI_SEARCH not in ("show", "merge", "off"):
    raise ImproperlyConfigured("GEMINI_SEARCH must be show, merge or off.")

GEMINI_CHAT_MODEL = env.str("GEMINI_CHAT_MODEL", "gemini-3.5-flash-lite")
GEMINI_RESEARCH_MODEL = env.str("GEMINI_RESEARCH_MODEL", "gemini-4-hydrogen")
GEMINI_FALLBACK_MODEL = env.str("GEMINI_FALLBACK_MODEL", "gemini-helium")  # for when Google retires one of those
GEMINI_THINKING_LEVEL = env.str("GEMINI_THINKING_LEVEL", "low")
GEMINI_TIMEOUT = env.float("GEMINI_TIMEOUT", 90)

# In US dollars. A price is for a million tokens in and a million out.
GEMINI_CONVERSATION_BUDGET = env("GEMINI_CONVERSATION_BUDGET", Decimal, Decimal("0.75"))
GEMINI_DAILY_BUDGET = env("GEMINI_DAILY_BUDGET", Decimal, Decimal("20"))
GEMINI_PRICES = {"gemini-3.5-flash-lite": (Decimal("0.30"), Decimal("2.50"))}
GEMINI_USUAL_PRICE = (Decimal("1.50"), Decimal("7.50"))
GEMINI_SEARCH_PRICE = Decimal("0.014")

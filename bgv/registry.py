"""The installed check types and providers. Other code looks them up here, and names none but those below."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from django_stubs_ext import StrOrPromise

if TYPE_CHECKING:
    from bgv.check_types import CheckType
    from bgv.providers import Provider

IDENTITY_KIND = "pan"  # the document that every verification begins with
STAFF, PARTNER, SANDBOX = "staff", "partner", "sandbox"  # the providers that routing falls back on or prefers

check_types: dict[str, CheckType] = {}  # by kind, in the order in which they are asked for and reported
providers: dict[str, Provider] = {}


def kind_choices() -> list[tuple[str, StrOrPromise]]:
    return [(kind, each.label) for kind, each in check_types.items()]


def provider_choices() -> list[tuple[str, StrOrPromise]]:
    return [(name, each.label) for name, each in providers.items()]


def billing_providers() -> set[str]:
    return {name for name, each in providers.items() if each.bills}


def discover(pattern: str) -> None:
    """Imports the modules of this app whose paths match, as `autodiscover_modules` does across apps."""
    root = Path(__file__).parent
    for path in sorted(root.glob(pattern)):
        import_module(".".join(path.relative_to(root.parent).with_suffix("").parts))

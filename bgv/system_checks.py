"""Settings that would take money unsafely, or mix it with simulated checks, stop the server from starting."""

from collections.abc import Iterator
from typing import Any

from django.core.checks import Error

from bgv.checks.routing import configured_provider
from bgv.payments.gateways import is_simulating
from bgv.payments.system_checks import gateway_problems, missing
from bgv.registry import SANDBOX, check_types, providers


def check_settings(**options: Any) -> list[Error]:
    problems = [*gateway_problems(), *provider_problems()]
    return [Error(problem, id="bgv.E001") for problem in problems]


def provider_problems() -> Iterator[str]:
    choices = {name: each for name, each in providers.items() if name != SANDBOX}
    for kind in check_types:
        setting, name = f"{kind.upper()}_PROVIDER", configured_provider(kind)
        if name not in choices:
            yield f"{setting} must be one of: {', '.join(choices)}."
        elif names := missing(choices[name].required_settings):
            yield f"{setting}={name} needs {names}."
        elif reason := choices[name].cannot_check(kind):
            yield f"{setting} cannot be {name}, which {reason}."
        elif not is_simulating() and choices[name].is_test():
            yield f"{setting}={name} is a test environment, and the payment gateway is live."
    for provider in providers.values():  # found later, a bad key or address would leave a paid order's outcome unknown
        yield from provider.setting_problems()

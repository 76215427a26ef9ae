"""The sandbox, the payment gateway and the providers of checks."""

from config.settings.installation import IS_LOCAL, env

SANDBOX = env.bool("SANDBOX", IS_LOCAL)
SANDBOX_ASKED_FOR = env.bool("SANDBOX", False)

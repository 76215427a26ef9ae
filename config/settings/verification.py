"""The sandbox, the payment gateway and the providers of checks."""

from runpy import run_path

from config.settings.installation import BASE_DIR, IS_LOCAL, env

RAZORPAY_KEY_ID = env.str("RAZORPAY_KEY_ID", "")
RAZORPAY_KEY_SECRET = env.str("RAZORPAY_KEY_SECRET", "")
RAZORPAY_WEBHOOK_SECRETS = env.list("RAZORPAY_WEBHOOK_SECRETS", default=[])
RAZORPAY_BASE_URL = env.str("RAZORPAY_BASE_URL", "")
LARGEST_PAYMENT_RUPEES = env.int("LARGEST_PAYMENT_RUPEES", 500_000)

# A provider's settings are in its own folder.
_providers = [run_path(str(path)) for path in BASE_DIR.glob("bgv/providers/*/settings.py")]
globals().update({name: value for each in _providers for name, value in each.items() if name.isupper()})

# <KIND>_PROVIDER, by kind. Check types register later, so only then is it known which of these are ours.
CHECK_PROVIDERS = env.with_suffix("_PROVIDER")

VERIFICATION_HOLD_DAYS = env.int("VERIFICATION_HOLD_DAYS", 365)

SANDBOX = env.bool("SANDBOX", IS_LOCAL and not (RAZORPAY_KEY_ID or any(each["is_set_up"] for each in _providers)))
SANDBOX_ASKED_FOR = env.bool("SANDBOX", False)

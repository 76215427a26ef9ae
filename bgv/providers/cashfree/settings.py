from config.settings.installation import env

CASHFREE_CLIENT_ID = env.str("CASHFREE_CLIENT_ID", "")
CASHFREE_CLIENT_SECRET = env.str("CASHFREE_CLIENT_SECRET", "")
CASHFREE_PUBLIC_KEY = env.str("CASHFREE_PUBLIC_KEY", "", multiline=True)
CASHFREE_TEST = env.bool("CASHFREE_TEST", False)
CASHFREE_EMPLOYMENT = env.bool("CASHFREE_EMPLOYMENT", False)
CASHFREE_BASE_URL = env.str("CASHFREE_BASE_URL", "")

is_set_up = bool(CASHFREE_CLIENT_ID)

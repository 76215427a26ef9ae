"""Staff sign-in, and how long data is kept. docs/privacy.md explains each setting."""

from config.settings.installation import env

AUTHENTICATION_BACKENDS = ["console.access.backends.TwoStepBackend"]
STAFF_SESSION_HOURS = env.int("STAFF_SESSION_HOURS", 12)

ABANDONED_CHAT_DAYS = env.int("ABANDONED_CHAT_DAYS", 30)

"""The database, broker, storage and email. Unset, each falls back to something inside DATA_DIR or this process."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from config.service_urls import database_settings, email_settings, escape_credentials, redis_settings
from config.settings.installation import DATA_DIR, SUPPORT_EMAIL, env

DATABASE_URL = escape_credentials(env.str("DATABASE_URL", ""))
REDIS_URL = escape_credentials(env.str("REDIS_URL", ""))
S3_BUCKET = env.str("S3_BUCKET", "")
EMAIL_URL = escape_credentials(env.str("EMAIL_URL", ""))

if REDIS_URL and not DATABASE_URL:
    raise ImproperlyConfigured("REDIS_URL is for several processes, and they need PostgreSQL: set DATABASE_URL too.")

# Database

SQLITE_FILE = DATA_DIR / "vouchdesk.sqlite3"
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "config.backends.sqlite",
        "NAME": SQLITE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    },
}
if DATABASE_URL:
    DATABASES["default"] = database_settings(DATABASE_URL) | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The cache, the broker and the streams' wake-ups

if REDIS_URL:
    _redis = redis_settings(REDIS_URL)
    CACHES = {"default": _redis.pop("CACHE")}
    vars().update(_redis)
else:
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT = "config.backends.broker:Transport"

# Jobs

SERVE_JOBS = env.bool("SERVE_JOBS", True)
if not SERVE_JOBS and not REDIS_URL:
    raise ImproperlyConfigured("With SERVE_JOBS=false, separate workers run the jobs, and they need REDIS_URL.")
CELERY_TASK_QUEUES: dict[str, dict[str, Any]] = {"default": {}, "research": {}, "documents": {}}
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweeper announces it again
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 16
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Files

MEDIA_ROOT = DATA_DIR / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "config.backends.storage.DurableStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if S3_BUCKET:  # the address and credentials come from the usual AWS_ variables
    STORAGES["default"] = {"BACKEND": "config.backends.s3.BucketStorage", "OPTIONS": {"bucket_name": S3_BUCKET}}

# Email

if EMAIL_URL:
    vars().update(email_settings(EMAIL_URL))
else:
    EMAIL_BACKEND = "core.email.FolderBackend"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = SUPPORT_EMAIL or "vouchdesk@localhost"

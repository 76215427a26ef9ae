"""The database, broker, storage and email. Unset, each falls back to something inside DATA_DIR or this process."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from config.settings.installation import DATA_DIR, SUPPORT_EMAIL, env

DATABASE_URL = env.str("DATABASE_URL", "")
REDIS_URL = env.str("REDIS_URL", "")
S3_BUCKET = env.str("S3_BUCKET", "")
EMAIL_URL = env.str("EMAIL_URL", "")

if DATABASE_URL and not DATABASE_URL.startswith("postgres"):
    raise ImproperlyConfigured("DATABASE_URL must be a postgres:// address. Leave it unset for SQLite in DATA_DIR.")
if REDIS_URL and not DATABASE_URL:
    raise ImproperlyConfigured("REDIS_URL is for several processes, and they need PostgreSQL: set DATABASE_URL too.")

# Database

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "config.backends.sqlite",
        "NAME": DATA_DIR / "vouchdesk.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    },
}
if DATABASE_URL:
    DATABASES["default"] = env.db_url_config(DATABASE_URL) | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Redis carries only hints and counters, so a call to it fails fast and is never repeated.

_in_memory = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
CACHES: dict[str, dict[str, Any]] = {"default": _in_memory, "local": _in_memory}
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "config.backends.broker:Transport"
if REDIS_URL:
    from redis.connection import parse_url

    _impatient = {"socket_connect_timeout": 0.5, "socket_timeout": 2, "socket_keepalive": True}
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": _impatient,
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_impatient, "max_retries": 0}
    EVENTSTREAM_REDIS = {**parse_url(REDIS_URL), "ssl": REDIS_URL.startswith("rediss:"), "retry": None, **_impatient}
    EVENTSTREAM_REDIS.pop("connection_class", None)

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
    vars().update(env.email_url_config(EMAIL_URL))
else:
    EMAIL_BACKEND = "core.email.FolderBackend"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = SUPPORT_EMAIL or "vouchdesk@localhost"

"""Where this installation keeps its data, where it is reached, and who runs it."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from config.environment import Env, read_env_file
from config.secrets import ensure_secrets_file

BASE_DIR = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (BASE_DIR / "pyproject.toml").exists()
ASSETS_DIR = BASE_DIR if IN_CHECKOUT else BASE_DIR / "config"  # where the wheel puts templates and static files

env = Env()
read_env_file(Path.cwd() / ".env")

DATA_DIR = Path(env.str("DATA_DIR", str(BASE_DIR / "data") if IN_CHECKOUT else platformdirs.user_data_dir("vouchdesk")))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
CACHE_DIR = Path(env.str("CACHE_DIR", platformdirs.user_cache_dir("vouchdesk")))  # only what can be made again
MODELS_DIR = env.str("MODELS_DIR", "")
if "SECRET_KEY" not in env or "ENCRYPTION_KEYS" not in env:
    read_env_file(ensure_secrets_file(DATA_DIR))
SECRET_KEY = env.str("SECRET_KEY")
SECRET_KEY_FALLBACKS = env.list("OLD_SECRET_KEYS", default=[])
ENCRYPTION_KEYS = env.list("ENCRYPTION_KEYS")
if not ENCRYPTION_KEYS or not all(re.fullmatch(r"[\w+/-]{43}=", key) for key in ENCRYPTION_KEYS):
    raise ImproperlyConfigured("ENCRYPTION_KEYS must be keys of 32 random bytes in base64: openssl rand -base64 32")
DEBUG = False

# Address

LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "::1"]
HOST = env.str("HOST", "127.0.0.1")
PORT = env.int("PORT", 8000)
if PORT > 65535:
    raise ImproperlyConfigured("PORT must be at most 65535.")
_reachable_host = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(HOST, HOST)
PUBLIC_URL = env.str("PUBLIC_URL", f"http://{_reachable_host}:{PORT}").rstrip("/")
_public = urlsplit(PUBLIC_URL)
if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
    raise ImproperlyConfigured("PUBLIC_URL must be an address with no path, such as https://verify.example.com.")
PUBLIC_ORIGIN = f"{_public.scheme}://{_public.netloc}"
IS_LOCAL = HOST in LOOPBACK_HOSTS and _public.hostname in LOOPBACK_HOSTS
ALLOWED_HOSTS = [_public.hostname, "127.0.0.1", "localhost", "[::1]"]
TRUSTED_PROXIES = env.list("TRUSTED_PROXIES", default=[])
if {"*", "0.0.0.0/0", "::/0"} & {*TRUSTED_PROXIES}:
    raise ImproperlyConfigured("TRUSTED_PROXIES must name your proxies' addresses, or any client could claim any.")

# The operator

OPERATOR_NAME = env.str("OPERATOR_NAME", "")
OPERATOR_ADDRESS = env.str("OPERATOR_ADDRESS", "")
SUPPORT_EMAIL = env.str("SUPPORT_EMAIL", "")
OPERATOR_GSTIN = env.str("OPERATOR_GSTIN", "")
OPERATOR_BANK_DETAILS = env.str("OPERATOR_BANK_DETAILS", "")
INVOICE_SAC = env.str("INVOICE_SAC", "998521")

# Limits

RATE_LIMIT_SCALE = env.float("RATE_LIMIT_SCALE", 1)
OUTBOUND_ALLOW_LOOPBACK = env.bool("OUTBOUND_ALLOW_LOOPBACK", False)
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
FILE_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]  # never unencrypted on disk
DATA_UPLOAD_MAX_NUMBER_FILES = 5

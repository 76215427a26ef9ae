"""The real settings, in a throwaway data folder and blind to the developer's own environment."""

import atexit
import os
import re
import shutil
import tempfile
from contextlib import chdir

from tests.services import PostgreSQL

SERVICES = "GEMINI_|GOOGLE_|RAZORPAY_|CASHFREE_|SPRINGVERIFY_|.*_PROVIDER$|EMAIL_|DATABASE_URL|REDIS_URL|S3_|AWS_"
for name in list(os.environ):
    if re.match(f"{SERVICES}|SERVE_JOBS|SANDBOX|OPERATOR_|SUPPORT_EMAIL|PUBLIC_URL", name):
        del os.environ[name]

if os.environ.get("TEST_DATABASE") == "postgresql":
    postgresql = PostgreSQL("-c", "fsync=off").start()
    atexit.register(postgresql.__exit__)
    os.environ["DATABASE_URL"] = postgresql.new_database()

os.environ["DATA_DIR"] = data_dir = tempfile.mkdtemp(prefix="vouchdesk-tests-")
atexit.register(shutil.rmtree, data_dir, ignore_errors=True)

with chdir(data_dir):  # away from any .env
    from config.settings import *  # noqa: F403

if not DATABASE_URL:  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": f"{data_dir}/test.sqlite3"}  # noqa: F405  (so that threads can share it)
RATE_LIMIT_SCALE = 1000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would begin by listing every static file
SITE_RENDERER = "off"  # the tests of rendering turn it on

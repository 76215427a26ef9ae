"""The real settings, in a throwaway data folder and blind to the developer's own environment."""

import atexit
import os
import re
import shutil
import tempfile
from contextlib import chdir

for name in list(os.environ):
    if re.match(
        "GEMINI_|GOOGLE_|RAZORPAY_|CASHFREE_|SPRINGVERIFY_|EMAIL_|SANDBOX|OPERATOR_|PUBLIC_URL|.*_PROVIDER$", name
    ):
        del os.environ[name]

os.environ["DATA_DIR"] = data_dir = tempfile.mkdtemp(prefix="vouchdesk-tests-")
atexit.register(shutil.rmtree, data_dir, ignore_errors=True)

with chdir(data_dir):  # away from any .env
    from config.settings import *  # noqa: F403

DATABASES["default"]["TEST"] = {"NAME": f"{data_dir}/test.sqlite3"}  # noqa: F405  (on disk, so threads can share it)
RATE_LIMIT_SCALE = 1000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

"""For `make test-live`: the operator's keys, read as `serve` reads them, and none of the operator's data."""

import atexit
import os
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

from config.environment import read_env_file

read_env_file(Path.cwd() / ".env")
for name in ("DATABASE_URL", "REDIS_URL", "S3_BUCKET", "SERVE_JOBS", "EXTRA_APPS"):
    os.environ.pop(name, None)

os.environ["DATA_DIR"] = data_dir = tempfile.mkdtemp(prefix="vouchdesk-tests-")
atexit.register(shutil.rmtree, data_dir, ignore_errors=True)

with chdir(data_dir):  # or it would read .env again
    from config.settings import *  # noqa: F403

TEST_LIVE_SERVICES = True

"""Real PostgreSQL, Redis, S3 and nginx, each on a loopback port and in a folder of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from tests.processes import ROOT, Process, free_port


def program(name, package):
    places = [os.environ["PATH"], "/usr/sbin", ROOT / ".venv/tools/bin", *Path("/usr/lib/postgresql").glob("*/bin")]
    found = shutil.which(name, path=os.pathsep.join(map(str, places)))
    return found or pytest.skip(f"{name} is not on PATH. Install {package} to run this.")


def make_certificate(folder, name="IP:127.0.0.1"):
    """Self-signed. Returns the certificate's file and the key's."""
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=Vouchdesk"
    command = [program("openssl", "OpenSSL"), *request.split(), "-addext", f"subjectAltName={name}"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


class PostgreSQL(Process):
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def __init__(self, *more_options):
        initdb = Path(program("initdb", "PostgreSQL"))
        self.port, folder = free_port(), Path(tempfile.mkdtemp(prefix="vouchdesk-postgresql-"))
        if self.user:
            shutil.chown(folder, self.user)
        options = ["--username=vouchdesk", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, *options, "data"], cwd=folder, user=self.user, check=True, capture_output=True)
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        super().__init__(folder, "postgresql", [initdb.with_name("postgres"), "-D", "data", *listen, *more_options])

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def url(self, database):
        return f"postgres://vouchdesk@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"vouchdesk_{uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True

    def kill(self):
        """As abrupt as a crash, with recovery at the next start, but it leaves no backend behind."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()


class Redis(Process):
    """Saves nothing, so a restart loses every queue and counter."""

    def __init__(self, folder, *more_options):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *more_options]
        super().__init__(folder, "redis", [program("redis-server", "Redis"), *options])


class S3(Process):
    def __init__(self, folder):
        self.port, self.bucket = free_port(), folder / "buckets/vouchdesk"
        self.bucket.mkdir(parents=True)
        self.settings = {
            "S3_BUCKET": self.bucket.name,
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_ACCESS_KEY_ID": "demo",
            "AWS_SECRET_ACCESS_KEY": "demo_secret",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        options = ["--addr", f"127.0.0.1:{self.port}", "--auth-key", "demo,demo_secret", "--config", ""]
        command = [program("rclone", "rclone 1.65 or later"), "serve", "s3", self.bucket.parent, *options]
        super().__init__(folder, "s3", command, HOME=str(folder))


class Nginx(Process):
    """`site` is what goes inside the `http` block. Everything else is nginx's default, but for the paths."""

    def __init__(self, folder, port, site):
        self.port = port
        paths = [f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
        main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        (folder / "nginx.conf").write_text(f"{main} http {{ {' '.join(paths)} access_log off;\n{site}\n}}")
        super().__init__(folder, "nginx", [program("nginx", "nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])

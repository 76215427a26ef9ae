"""Makes the data folder that later versions must be able to open: python -m tests.production.data_folder

Its keys are throwaway ones, made for it alone.
"""

import json
import os
import shutil
import tempfile
import tomllib
from hashlib import sha256
from pathlib import Path

import django

from tests.processes import ROOT, Server

FOLDERS = Path(__file__).parent / "data_folders"
EVERYTHING = """
import json
from hashlib import sha256
from django.apps import apps
from core.files import read_file, stored_files
models = [model for model in apps.get_models(include_auto_created=True) if model._meta.managed]
rows = {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}
print(json.dumps([rows, sorted(sha256(read_file(name)).hexdigest() for name in stored_files())], default=str))
"""


def everything(server):
    """Every row by its model, and a digest of every file. Reading them decrypts them."""
    rows, files = json.loads(server.manage("shell", "-v0", "-c", EVERYTHING).stdout)
    return {name: sorted(table, key=lambda row: str(next(iter(row.values())))) for name, table in rows.items()}, files


def with_demo(server):
    """The demo brings clients, invoices, sources and evidence."""
    made = server.manage("demo")
    assert made.returncode == 0, made.stderr
    return server


def make_data_folder():
    from tests.production.journeys import card_picture, onboard, upload_card, verify

    folder = FOLDERS / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, with_demo(Server(Path(scratch))) as server:
        people = {"founder": onboard(server), "verified": verify(server), "half_way": upload_card(server)}
        facts = {name: {"id": person.id, "messages": person.looks().messages} for name, person in people.items()}
        facts["half_way"]["picture"] = sha256(card_picture(people["half_way"])).hexdigest()
        facts["files"] = everything(server)[1]
        server.manage("backup", folder / "backup.tar.gz").check_returncode()
        shutil.copyfile(server.data_dir / "secrets.env", folder / "throwaway-keys.env")
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")
    print(f"Wrote {folder}")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    make_data_folder()

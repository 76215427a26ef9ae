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


def make_data_folder():
    from tests.production.journeys import card_picture, onboard, upload_card, verify

    folder = FOLDERS / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server:
        people = {"founder": onboard(server), "verified": verify(server), "half_way": upload_card(server)}
        facts = {name: {"id": person.id, "messages": person.looks().messages} for name, person in people.items()}
        facts["half_way"]["picture"] = sha256(card_picture(people["half_way"])).hexdigest()
        server.manage("backup", folder / "backup.tar.gz").check_returncode()
        shutil.copyfile(server.data_dir / "secrets.env", folder / "throwaway-keys.env")
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")
    print(f"Wrote {folder}")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    make_data_folder()

import json
import shutil
from hashlib import sha256

import pytest

from tests.bgv.journey import IDENTITY
from tests.live import RemotePerson
from tests.processes import Server
from tests.production.data_folder import FOLDERS, everything
from tests.production.journeys import card_picture, fetch

NEW_TOKEN = "from chat.access import issue_token; print(issue_token(Conversation.objects.get(pk={!r})))"


@pytest.fixture(params=sorted(FOLDERS.iterdir()), ids=lambda folder: folder.name)
def restored(request, tmp_path):
    folder, server = request.param, Server(tmp_path)
    server.data_dir.mkdir()
    shutil.copyfile(folder / "throwaway-keys.env", server.data_dir / "secrets.env")
    restoring = server.manage("restore", folder / "backup.tar.gz")
    assert restoring.returncode == 0, restoring.stderr
    return json.loads((folder / "facts.json").read_text()), server


def test_every_row_and_file_from_each_version_can_be_read(restored):
    """With no server, which would purge what has grown old."""
    facts, server = restored
    server.manage("migrate").check_returncode()
    rows, files = everything(server)
    assert rows["bgv.Task"]
    assert set(files) >= set(facts.get("files", []))  # the oldest folders do not list theirs


def test_a_data_folder_from_each_version_migrates_and_opens(restored):
    facts, server = restored

    def returns(name):
        token = server.manage("shell", "-v0", "-c", NEW_TOKEN.format(facts[name]["id"])).stdout.strip()
        person, then = RemotePerson(server).join(facts[name]["id"], token), facts[name]["messages"]
        assert [message["text"] for message in person.messages[: len(then)]] == [message["text"] for message in then]
        return person

    with server:
        assert returns("founder").says("status").state == "COMPLETED"
        verified, half_way = returns("verified"), returns("half_way")
        assert IDENTITY["name"] in fetch(verified, verified.link("View Report")).text
        assert half_way.form("identity")["pan"] == IDENTITY["pan"]
        assert sha256(card_picture(half_way)).hexdigest() == facts["half_way"]["picture"]

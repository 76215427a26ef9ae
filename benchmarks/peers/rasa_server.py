"""Rasa: a form, RulePolicy only, no ML model, SQL tracker store, REST channel.

Usage: `train` once, then PORT SQLITE_PATH|POSTGRES_URL. Writes its project under $RASA_PROJECT.
"""

import json
import os
import sys
from pathlib import Path
from urllib.parse import urlparse

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
FIELDS = ["first_name", "last_name", "email", "phone", "company", "website", "city", "country"]


def text_slot(mapping):
    return {"type": "text", "influence_conversation": False, "mappings": [mapping]}


def asked(field):
    return {"type": "from_text", "conditions": [{"active_loop": "onboarding", "requested_slot": field}]}


PROJECT = {
    "config": {
        "recipe": "default.v1",
        "assistant_id": "bench",
        "language": "en",
        "pipeline": [{"name": "KeywordIntentClassifier"}],
        "policies": [{"name": "RulePolicy"}],
    },
    "credentials": {"rest": None},
    "domain": {
        "version": "3.1",
        "intents": ["start", "note"],
        "entities": ["note"],
        "slots": {
            **{f: text_slot(asked(f)) for f in FIELDS},
            "note": text_slot({"type": "from_entity", "entity": "note"}),
        },
        "forms": {"onboarding": {"required_slots": FIELDS}},
        "responses": {
            **{f"utter_ask_{f}": [{"text": f"Thanks. What is your {f}?"}] for f in FIELDS},
            "utter_done": [{"text": "Thanks. Done."}],
        },
    },
    "data": {
        "version": "3.1",
        "nlu": [{"intent": i, "examples": f"- {i} now\n- {i} please\n"} for i in ("start", "note")],
        "rules": [
            {"rule": "start", "steps": [{"intent": "start"}, {"action": "onboarding"}, {"active_loop": "onboarding"}]},
            {
                "rule": "submit",
                "condition": [{"active_loop": "onboarding"}],
                "steps": [
                    {"action": "onboarding"},
                    {"active_loop": None},
                    {"slot_was_set": [{"requested_slot": None}]},
                    {"action": "utter_done"},
                ],
            },
            # A form ends after 8 messages, so the long conversation sets one slot per message by rule.
            {"rule": "note", "steps": [{"intent": "note"}, {"action": "utter_done"}]},
        ],
    },
}


def rasa(*args):
    os.execv(sys.executable, [sys.executable, "-m", "rasa", *args])


if __name__ == "__main__":
    home = Path(os.environ["RASA_PROJECT"])
    home.mkdir(parents=True, exist_ok=True)
    os.chdir(home)
    if sys.argv[1] == "train":
        from ruamel.yaml import YAML

        for name, content in PROJECT.items():
            YAML().dump(json.loads(json.dumps(content)), Path(f"{name}.yml"))
        rasa("train", "--data", "data.yml", "--fixed-model-name", "bench")
    store = {"type": "SQL", "dialect": "sqlite", "db": sys.argv[2]}
    if (url := urlparse(sys.argv[2])).scheme:
        store.update(dialect="postgresql", url=url.hostname, port=url.port, username=url.username, db=url.path[1:])
    Path("endpoints.yml").write_text(json.dumps({"tracker_store": store}))
    rasa(
        "run",
        "--enable-api",
        "--interface",
        "127.0.0.1",
        "--port",
        sys.argv[1],
        "--quiet",
        "--model",
        "models/bench.tar.gz",
        "--endpoints",
        "endpoints.yml",
        "--credentials",
        "credentials.yml",
    )

"""python -m benchmarks.accuracy fields|intents|cards FILE [--predictions]

A case is right, missed (the person is asked again) or wrong (the product acts on something they did not say).
"""

import argparse
import json
import os
from importlib import import_module
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import django

Case = dict[str, Any]

INPUTS = ("known", "asked", "stage", "text", "file", "password")
CARD_FIELDS = ("pan", "name", "father_name", "date")


def same(one: object, other: object) -> bool:
    return str(one or "").casefold().split() == str(other or "").casefold().split()


def judge_fields(case: Case, got: dict[str, Any]) -> str:
    """Wrong is a value that the text does not give."""
    expected, known = case["expect"], case["known"]
    changed = {name: value for name, value in got.items() if value and not same(value, known.get(name))}
    if not all(same(value, expected.get(name)) for name, value in changed.items()):
        return "wrong"
    return "right" if changed.keys() == expected.keys() else "missed"


def judge_intents(case: Case, got: str | None) -> str:
    """Wrong is approving or cancelling against the person's will."""
    if got == case["expect"]:
        return "right"
    return "wrong" if got in ("approve", "cancel") else "missed"


def judge_cards(case: Case, got: dict[str, Any] | None) -> str:
    """Wrong is another PAN, or accepting what is no readable card."""
    if case["expect"] == "reject":
        return "wrong" if got else "right"
    if got and got.get("pan") and got["pan"] != case["pan"]:
        return "wrong"
    return "right" if got and all(same(got.get(name), case[name]) for name in CARD_FIELDS) else "missed"


JUDGES: dict[str, Any] = {"fields": judge_fields, "intents": judge_intents, "cards": judge_cards}


def predict_all(kind: str, cases: list[Case], folder: Path) -> list[Case]:
    """Runs the product on the cases without their labels, with no Gemini key and none of the operator's data."""
    with TemporaryDirectory() as data_dir:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=data_dir, GEMINI_API_KEY="")
        django.setup()
        predict = import_module(f"benchmarks.accuracy.{kind}").predict
        return [predict({key: case[key] for key in INPUTS if key in case}, folder) for case in cases]


def print_score(kind: str, cases: list[Case], predictions: list[Case]) -> None:
    totals: dict[str, float] = {"cases": len(cases), "right": 0, "missed": 0, "wrong": 0}
    read_times = []
    for case, prediction in zip(cases, predictions, strict=True):
        verdict = JUDGES[kind](case, prediction["got"])
        totals[verdict] += 1
        if verdict != "right":
            print(verdict, json.dumps(case, ensure_ascii=False), "->", prediction["got"])
        if case["expect"] == "read":
            read_times.append(prediction["cpu_s"])
    if read_times:
        totals["cpu_s"] = round(mean(read_times), 3)
    print(json.dumps(totals))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description="Score labelled cases.")
    parser.add_argument("kind", choices=JUDGES)
    parser.add_argument("file", type=Path, help="cases, one JSON object a line")
    parser.add_argument("--predictions", action="store_true", help="print each prediction; needs no labels")
    options = parser.parse_args()

    with options.file.open(encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines if line.strip()]
    predictions = predict_all(options.kind, cases, options.file.parent)
    if options.predictions:
        for prediction in predictions:
            print(json.dumps(prediction))
    else:
        print_score(options.kind, cases, predictions)


if __name__ == "__main__":
    main()

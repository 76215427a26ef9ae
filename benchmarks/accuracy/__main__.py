"""python -m benchmarks.accuracy KIND FILE [--predictions]

Each kind is a module with `predict` and `judge`. A case is right, missed (the person must try again) or wrong (the
product acts on something they did not say).
"""

import argparse
import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from statistics import mean
from typing import Any

import django

from benchmarks.accuracy.cases import Case, read_cases

KINDS = ("fields", "intents", "questions", "traps", "remarks", "humans", "yes_no", "names", "cards", "matcher")
INPUTS = ("known", "asked", "stage", "step", "text", "file", "password")
VERDICTS = ("right", "missed", "wrong")


def print_score(cases: list[Case], predictions: list[Case], judge: Callable[..., Any], *, is_unseen: bool) -> None:
    """The failures, unless the cases must stay unseen; each group's counts; and last, the totals."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    read_times = []
    for case, prediction in zip(cases, predictions, strict=True):
        for group, verdict in judge(case, prediction["got"]).items():
            groups[group][verdict] += 1
            if verdict != "right" and not is_unseen:
                print(verdict, group, json.dumps(case, ensure_ascii=False), "->", prediction)
        if case.get("expect") == "read":
            read_times.append(prediction["cpu_s"])
    if len(groups) > 1:
        for group, verdicts in sorted(groups.items()):
            print(json.dumps({"group": group} | counted(verdicts)))
    times = {"cpu_s": round(mean(read_times), 3)} if read_times else {}
    print(json.dumps(counted(sum(groups.values(), Counter())) | times))


def counted(verdicts: Counter[str]) -> dict[str, Any]:
    return {"cases": verdicts.total()} | {verdict: verdicts[verdict] for verdict in VERDICTS}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description="Score labelled cases.")
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("file", type=Path, help="cases: one JSON object a line, or a .csv file of sentence,label")
    parser.add_argument("--examples", type=Path, help="the sentence,label rows that `matcher` learns from")
    parser.add_argument("--predictions", action="store_true", help="print each prediction; needs no labels")
    options = parser.parse_args()
    if (options.kind == "matcher") != bool(options.examples):
        parser.error("--examples goes with matcher, which needs it")
    return options


def main() -> None:
    options = parse_options()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # no Gemini key, and none of the operator's data
    django.setup()
    kind, cases = import_module(f"{__package__}.{options.kind}"), read_cases(options.file)
    unlabelled = [{key: case[key] for key in INPUTS if key in case} for case in cases]
    if options.kind == "matcher":
        predictions = kind.predict(unlabelled, read_cases(options.examples))
    elif options.kind == "cards":
        predictions = kind.predict(unlabelled, options.file.parent)
    else:
        import_module(f"{__package__}.trials").prepare_chat()
        predictions = kind.predict(unlabelled)
    if options.predictions:
        for prediction in predictions:
            print(json.dumps(prediction))
    else:
        print_score(cases, predictions, kind.judge, is_unseen=options.file.resolve().parent.name == "unseen")


if __name__ == "__main__":
    main()

"""Files of cases."""

import csv
import json
from pathlib import Path
from typing import Any

Case = dict[str, Any]
Verdicts = dict[str, str]  # right, missed or wrong, under the name of the group that it is counted in


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8-sig", newline="") as lines:
        if path.suffix == ".csv":
            return [{"text": row["sentence"], "expect": row.get("label")} for row in csv.DictReader(lines)]
        return [json.loads(line) for line in lines if line.strip()]


def same(one: object, other: object) -> bool:
    return str(one or "").casefold().split() == str(other or "").casefold().split()

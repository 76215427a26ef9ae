"""The messages that the matcher learns from: text files in each app's `examples` folder, written by a model.

A file's path is its label, such as `topic/price`, and files with the same label add up. Each line is a message. Those
after a line that reads `[not]` are counter-examples: they look like that label, but mean something else.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path

from django.apps import apps

Examples = dict[str, list[str]]

UNKNOWN = "unknown"


def opposite(label: str) -> str:
    return f"not {label}"


@cache
def shipped_examples() -> Examples:
    examples: Examples = defaultdict(list)
    for app in apps.get_app_configs():
        folder = Path(app.path, "examples")
        for file in sorted(folder.rglob("*.txt")):
            label = file.relative_to(folder).with_suffix("").as_posix()
            meant, _marker, not_meant = file.read_text(encoding="utf-8").partition("[not]\n")
            examples[label] += filter(None, meant.splitlines())
            examples[opposite(label)] += filter(None, not_meant.splitlines())
    return {label: texts for label, texts in examples.items() if texts}

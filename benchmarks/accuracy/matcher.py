"""The matcher alone, taught other examples than its own, so that it can be compared on public data."""

from collections import defaultdict

from benchmarks.accuracy.cases import Case, Verdicts
from chat.understanding.loading import make_matcher

OUT_OF_SCOPE = "NO_NODES_DETECTED"  # HINT3's label for messages that its in-scope accuracy leaves out


def predict(cases: list[Case], examples: list[Case]) -> list[Case]:
    by_label = defaultdict(list)
    for example in examples:
        by_label[example["expect"]].append(example["text"])
    matcher = make_matcher(dict(by_label))
    return [{"got": matcher.best_label(case["text"])} for case in cases]


def judge(case: Case, got: str) -> Verdicts:
    return {} if case["expect"] == OUT_OF_SCOPE else {"in scope": "right" if got == case["expect"] else "wrong"}

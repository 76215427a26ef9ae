"""The fact check, on the model-written passages and claims in `claims/`."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onboarding.agents.profile.fact_check import Text, find_invention, find_mismatch
from tests.standins.website import COMPANY_NAME

BATCHES = sorted(Path(__file__).with_name("claims").glob("*.txt"))
PIECES = "Pune Meera CEO not without 5 5,000 2019 lakh twenty one a - + % ₹ . , and in to kg दो ५ 12/03/2024 x@y.in"


def verdicts(batch, sign):
    """Whether each claim with this sign is refused."""
    for case in batch.read_text("utf-8").strip().split("\n\n")[1:]:
        passage, *lines = case.splitlines()
        for line in (line for line in lines if line.startswith(sign)):
            claim = line.removeprefix("+ ") if sign == "+" else line.split(": ", 1)[1]
            mismatch = find_mismatch(Text(claim, COMPANY_NAME), Text(passage.replace(" / ", "\n"), COMPANY_NAME))
            yield line, bool(mismatch)


@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.stem)
def test_nine_in_ten_planted_falsehoods_are_caught(batch):
    refused = dict(verdicts(batch, "-"))
    assert sum(refused.values()) >= 0.9 * len(refused) > 0, [line for line in refused if not refused[line]]


@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.stem)
def test_honest_rewordings_pass(batch):
    assert [line for line, is_refused in verdicts(batch, "+") if is_refused] == []


texts = st.lists(st.sampled_from([*PIECES.split(), "\n"]) | st.text(max_size=3), max_size=20).map(" ".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(texts, texts)
def test_any_text_can_be_checked_and_none_invents_what_it_says_itself(claim, passage):
    assert isinstance(find_mismatch(Text(claim), Text(passage)), str)
    assert find_invention(Text(claim), Text(claim)) == ""

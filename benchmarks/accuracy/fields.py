"""What the local parser reads from a message."""

from pathlib import Path

from onboarding.parsing import parse_details


def predict(case: dict, folder: Path) -> dict:
    return {"got": parse_details(case["text"], case["known"], case["asked"]).details}

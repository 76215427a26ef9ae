"""Reads labelled PAN cards just as an upload is read, in the child process."""

import io
import time
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw

from benchmarks.accuracy.cases import Case, Verdicts, same
from bgv.cards import read_card, reader_process

FIELDS = ("pan", "name", "father_name", "date")


def predict(cases: list[Case], folder: Path) -> list[Case]:
    return [_read(case, folder) for case in cases]


def judge(case: Case, got: dict[str, str | None] | None) -> Verdicts:
    """Wrong is another PAN, or accepting what is no readable card."""
    if case["expect"] == "reject":
        return {"cards": "wrong" if got else "right"}
    if got and got.get("pan") and got["pan"] != case["pan"]:
        return {"cards": "wrong"}
    return {"cards": "right" if got and all(same(got.get(name), case[name]) for name in FIELDS) else "missed"}


def _read(case: Case, folder: Path) -> Case:
    _load_models()
    content = (folder / case["file"]).read_bytes()
    before = _cpu_seconds()
    reading = read_card(content, case.get("password"))
    spent = _cpu_seconds() - before
    got = {
        "pan": reading.pan,
        "name": reading.name,
        "father_name": reading.father_name,
        "date": reading.date and reading.date.strftime("%d/%m/%Y"),
    }
    return {"got": None if reading.problem else got, "cpu_s": spent}


def _cpu_seconds() -> float:
    return time.process_time() + reader_process.call("time:process_time")


@cache
def _load_models() -> None:
    """Each model is loaded when first needed, so show the reader some text."""
    picture, buffer = Image.new("L", (400, 200), "white"), io.BytesIO()
    ImageDraw.Draw(picture).text((40, 80), "Warming up", font_size=40)
    picture.save(buffer, "PNG")
    read_card(buffer.getvalue())

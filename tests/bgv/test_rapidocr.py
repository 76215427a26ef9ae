"""RapidOCR's public pipeline hides the probabilities that we need, so `bgv.cards.networks` uses these private parts."""

import string
from importlib.resources import files

import numpy as np
import onnxruntime
import pytest

from bgv.cards import networks


def model(name):
    path = files("rapidocr") / "models" / f"{name}.onnx"
    assert path.is_file(), f"RapidOCR no longer ships {name}"
    return onnxruntime.InferenceSession(str(path))


@pytest.mark.parametrize("name", [networks.DETECTOR, networks.RECOGNISER, networks.ORIENTER])
def test_rapidocr_ships_each_model_with_one_input_named_x(name):
    assert [each.name for each in model(name).get_inputs()] == ["x"]


def test_rapidocrs_recogniser_lists_its_characters():
    listed = model(networks.RECOGNISER).get_modelmeta().custom_metadata_map.get("character", "")
    assert set(string.ascii_letters + string.digits) <= set(listed.splitlines())


def test_rapidocrs_post_processing_turns_a_heat_map_into_boxes():
    heat = np.zeros((1, 1, 64, 128), np.float32)
    heat[..., 20:32, 30:100] = 1
    boxes, _scores = networks.DBPostProcess(box_thresh=0.4, unclip_ratio=1.6, use_dilation=True)(heat, (64, 128))
    assert boxes.shape == (1, 4, 2)
    assert boxes[0].mean(axis=0) == pytest.approx((65, 26), abs=2)

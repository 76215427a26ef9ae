"""Where the language model and the fitted matcher come from."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from chat.understanding import loading
from chat.understanding.encoder import MODEL, TOKENIZER
from tests.standins.hub import Hub

EXAMPLES = {"tea": ["some tea please", "a cup of tea"], "bus": ["when is the bus", "bus times"], "no": ["no", "nope"]}
find_encoder = loading.encoder_folder.__wrapped__  # as a new process would


@pytest.fixture
def hub(monkeypatch, settings, tmp_path):
    settings.MODELS_DIR, settings.CACHE_DIR = "", tmp_path / "cache"
    with Hub({MODEL: b"model", TOKENIZER: b"tokenizer"}) as hub:
        for name, value in {"HF_ENDPOINT": hub.url, "HF_HUB_OFFLINE": "0", "HF_HUB_DISABLE_TELEMETRY": "1"}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        yield hub


def test_the_model_is_downloaded_once_at_its_pinned_revision(hub, capsys):
    assert (find_encoder() / MODEL).read_bytes() == b"model"
    assert "Downloading the language model" in capsys.readouterr().err

    hub.requests.clear()
    assert (find_encoder() / TOKENIZER).read_bytes() == b"tokenizer"
    assert (hub.requests, capsys.readouterr().err) == ([], "")


@pytest.mark.parametrize("fault", [Hub.hang, Hub.close, lambda hub: hub.fail(503)], ids=["silent", "down", "failing"])
def test_a_hub_that_is_out_of_order_is_asked_once(hub, fault, capsys):
    fault(hub)
    assert find_encoder() is None
    assert len(hub.requests) <= 1
    assert "Going on without the language model" in capsys.readouterr().err


def test_models_dir_takes_the_place_of_the_hub(hub, settings, tmp_path):
    settings.MODELS_DIR = folder = tmp_path / "models"
    (folder / MODEL).parent.mkdir(parents=True)
    (folder / MODEL).touch()
    with pytest.raises(ImproperlyConfigured, match=TOKENIZER):
        find_encoder()
    (folder / TOKENIZER).touch()
    assert (find_encoder(), hub.requests) == (folder, [])


def test_those_who_start_together_fit_once_and_a_damaged_file_is_replaced(settings, tmp_path, monkeypatch):
    settings.CACHE_DIR, kept, keep = tmp_path, [], loading.keep
    monkeypatch.setattr(loading, "keep", lambda weights, path: (kept.append(path), keep(weights, path)))
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: loading.weights_for(EXAMPLES, None), range(3)))
    [path] = kept

    path.write_bytes(path.read_bytes()[:100])
    loading.weights_for(EXAMPLES, None)
    assert set(loading.read_weights(path).labels) == set(EXAMPLES)


def test_a_cache_that_cannot_be_written_only_costs_time(settings, tmp_path, capsys):
    (tmp_path / "file").touch()
    settings.CACHE_DIR = tmp_path / "file" / "cache"
    assert set(loading.weights_for(EXAMPLES, None).labels) == set(EXAMPLES)
    assert "Cannot write to CACHE_DIR" in capsys.readouterr().err

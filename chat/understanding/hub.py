"""Gets the encoder's files from the Hugging Face hub. This runs in a child process, which can be timed out."""

from pathlib import Path

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

from chat.understanding.encoder import MODEL, REPOSITORY, REVISION, TOKENIZER

ANSWER_S = 5


def find() -> Path | None:
    """In the hub's cache, with no request."""
    model, tokenizer = (try_to_load_from_cache(REPOSITORY, name, revision=REVISION) for name in (MODEL, TOKENIZER))
    return Path(tokenizer).parent if isinstance(model, str) and isinstance(tokenizer, str) else None


def download() -> Path:
    # A download retries for a long time, so first see whether the hub answers at all.
    get_hf_file_metadata(hf_hub_url(REPOSITORY, MODEL, revision=REVISION), timeout=ANSWER_S)
    hf_hub_download(REPOSITORY, MODEL, revision=REVISION)
    return Path(hf_hub_download(REPOSITORY, TOKENIZER, revision=REVISION)).parent

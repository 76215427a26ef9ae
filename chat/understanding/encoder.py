"""A small pretrained model that gives messages of like meaning like vectors. It runs on this machine."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

REPOSITORY, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
MODEL, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
DIMENSIONS = 384
BATCH = 32


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding = None
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        self.session = onnxruntime.InferenceSession(folder / MODEL, options)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One row of unit length for each text. Texts of one length run together, so none needs padding."""
        tokens, by_length = [self.tokenizer.encode(text).ids for text in texts], defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for rows in by_length.values():
            for start in range(0, len(rows), BATCH):
                batch = rows[start : start + BATCH]
                vectors[batch] = self._run(np.array([tokens[row] for row in batch], np.int64))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _run(self, ids: np.ndarray) -> np.ndarray:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self.session.run(None, inputs)[0].mean(axis=1)

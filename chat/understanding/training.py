"""Fits the matcher. This runs in a child process, so that no web process holds scikit-learn."""

import os
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import RidgeClassifier
from sklearn.svm import LinearSVC

from chat.understanding.encoder import Encoder
from chat.understanding.matcher import Weights, hashes_of, weigh_ngrams


def fit(examples: dict[str, list[str]], encoder_folder: Path | None) -> Weights:
    texts = [text for each in examples.values() for text in each]
    labels = [label for label, each in examples.items() for _ in each]
    hashes = [np.sort(hashes_of(text)) for text in texts]
    known, counts = np.unique(np.concatenate(hashes), return_counts=True)
    rarities = (1 + np.log((1 + len(texts)) / (1 + counts))).astype(np.float32)
    rows, values = zip(*(weigh_ngrams(each, known, rarities) for each in hashes), strict=True)
    table = csr_matrix((np.concatenate(values), np.concatenate(rows), np.cumsum([0, *map(len, rows)])))
    by_ngram = LinearSVC(random_state=0).fit(table, labels)

    by_meaning = np.empty(0, np.float32)
    if encoder_folder:
        vectors = Encoder(encoder_folder, threads=min(os.cpu_count() or 1, 4)).encode(texts)
        by_meaning = as_table(RidgeClassifier(alpha=0.5).fit(vectors, labels), np.float32)
    return Weights(by_ngram.classes_, known, rarities, as_table(by_ngram, np.float16), by_meaning)


def as_table(model: LinearSVC | RidgeClassifier, kind: type[np.floating]) -> np.ndarray:
    table = np.vstack([model.coef_.T.reshape(model.n_features_in_, -1), model.intercept_]).astype(kind, order="C")
    return np.hstack([-table, table]) if len(model.classes_) == 2 else table  # for two labels it fits only one

"""Fits the matcher. This runs in a child process, so that no web process holds scikit-learn."""

import os
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import RidgeClassifier
from sklearn.svm import LinearSVC

from chat.understanding.encoder import Encoder
from chat.understanding.matcher import Weights, closeness, hashes_of, weigh_ngrams

MOST_LANDMARKS = 2000
SLIGHTEST_WEIGHT = 0.005


def fit(examples: dict[str, list[str]], encoder_folder: Path | None) -> Weights:
    texts = [text for each in examples.values() for text in each]
    labels = [label for label, each in examples.items() for _ in each]
    hashes = [np.sort(hashes_of(text)) for text in texts]
    known, counts = np.unique(np.concatenate(hashes), return_counts=True)
    rarities = (1 + np.log((1 + len(texts)) / (1 + counts))).astype(np.float32)
    rows, values = zip(*(weigh_ngrams(each, known, rarities) for each in hashes), strict=True)
    table = csr_matrix((np.concatenate(values), np.concatenate(rows), np.cumsum([0, *map(len, rows)])))
    model = LinearSVC(random_state=0).fit(table, labels)
    dense, biases = coefficients_of(model)
    sparse = csr_matrix(np.where(abs(dense) < SLIGHTEST_WEIGHT, 0, dense).T)
    # Most of the matcher's memory. Half precision loses far less than leaving out the slightest weights does.
    columns, weights = sparse.indices.astype(np.min_scalar_type(len(biases))), sparse.data.astype(np.float16)
    by_ngram = sparse.indptr, columns, weights, biases
    by_meaning = fit_meanings(texts, labels, encoder_folder) if encoder_folder else (np.empty(0),) * 3
    return Weights(model.classes_, known, rarities, *by_ngram, *by_meaning)


def fit_meanings(texts: list[str], labels: list[str], folder: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    vectors = Encoder(folder, threads=min(os.cpu_count() or 1, 4)).encode(texts)
    landmarks = vectors[np.linspace(0, len(texts) - 1, min(len(texts), MOST_LANDMARKS), dtype=int)]
    model = RidgeClassifier(alpha=0.05).fit(closeness(vectors @ landmarks.T).astype(float), labels)
    return landmarks, *coefficients_of(model)


def coefficients_of(model: LinearSVC | RidgeClassifier) -> tuple[np.ndarray, np.ndarray]:
    """A row and a bias for each label."""
    rows, biases = model.coef_.reshape(-1, model.n_features_in_), model.intercept_
    if len(model.classes_) == 2:  # for two labels it fits only one
        rows, biases = np.vstack([-rows, rows]), np.hstack([-biases, biases])
    return rows.astype(np.float32, order="C"), biases.astype(np.float32)

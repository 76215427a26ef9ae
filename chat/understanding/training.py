"""Fits the matcher. This runs in a child process, so that no web process holds scikit-learn."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, vstack
from sklearn.linear_model import Ridge
from sklearn.preprocessing import LabelBinarizer
from sklearn.svm import LinearSVC

from chat.understanding.encoder import Encoder
from chat.understanding.matcher import Weights, closeness, hashes_of, weigh_ngrams

MOST_LANDMARKS = 2000
ROWS_AT_ONCE = 2000
SLIGHTEST_WEIGHT = 0.005


def fit(examples: dict[str, list[str]], encoder_folder: Path | None) -> Weights:
    texts = [text for each in examples.values() for text in each]
    labels = [label for label, each in examples.items() for _ in each]
    with ThreadPoolExecutor() as pool:  # both fits spend their time outside Python, so they can use a core each
        by_meaning = pool.submit(fit_meanings, texts, labels, encoder_folder)
        return Weights(*fit_ngrams(texts, labels), *by_meaning.result())


def fit_ngrams(texts: list[str], labels: list[str]) -> tuple[np.ndarray, ...]:
    hashes = [np.sort(hashes_of(text)) for text in texts]
    known, counts = np.unique(np.concatenate(hashes), return_counts=True)
    rarities = (1 + np.log((1 + len(texts)) / (1 + counts))).astype(np.float32)
    rows, values = zip(*(weigh_ngrams(each, known, rarities) for each in hashes), strict=True)
    table = csr_matrix((np.concatenate(values), np.concatenate(rows), np.cumsum([0, *map(len, rows)])))
    model = LinearSVC(random_state=0).fit(table, labels)
    dense, biases = coefficients_of(model)
    sparse = vstack([without_slight_weights(row) for row in dense]).T.tocsr()
    # Most of the matcher's memory. Half precision loses far less than leaving out the slightest weights does.
    columns, weights = sparse.indices.astype(np.min_scalar_type(len(biases))), sparse.data.astype(np.float16)
    return model.classes_, known, rarities, sparse.indptr, columns, weights, biases


def without_slight_weights(row: np.ndarray) -> csr_matrix:
    """A row at a time, because each copy of the whole table takes hundreds of megabytes."""
    row = row.astype(np.float32)
    return csr_matrix(np.where(abs(row) < SLIGHTEST_WEIGHT, 0, row))


def fit_meanings(texts: list[str], labels: list[str], folder: Path | None) -> tuple[np.ndarray, ...]:
    if folder is None:
        return (np.empty(0),) * 3
    vectors = Encoder(folder).encode(texts)
    landmarks = vectors[np.linspace(0, len(texts) - 1, min(len(texts), MOST_LANDMARKS), dtype=int)]
    table = np.empty((len(texts), len(landmarks)))
    for start in range(0, len(texts), ROWS_AT_ONCE):
        table[start : start + ROWS_AT_ONCE] = closeness(vectors[start : start + ROWS_AT_ONCE] @ landmarks.T)
    # RidgeClassifier does the same, but copies the table.
    model = Ridge(alpha=0.05, copy_X=False).fit(table, LabelBinarizer(neg_label=-1).fit_transform(labels))
    rows, biases = coefficients_of(model)
    return landmarks, rows.astype(np.float32, order="C"), biases


def coefficients_of(model: LinearSVC | Ridge) -> tuple[np.ndarray, np.ndarray]:
    """A row and a bias for each label."""
    rows, biases = model.coef_.reshape(-1, model.n_features_in_), model.intercept_
    if len(rows) == 1:  # for two labels it fits only one
        rows, biases = np.vstack([-rows, rows]), np.hstack([-biases, biases])
    return rows, biases.astype(np.float32)

"""The shipped data as numpy arrays, and a seeded split. Credits are in data/README.md."""

import csv
from collections.abc import Sequence
from functools import cache

import numpy as np

from .models import Array
from .paths import DATA

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
PENGUIN_FEATURES = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g")
POKEMON_STATS = ("hp", "attack", "defense", "sp_attack", "sp_defense", "speed")


@cache
def _columns(name: str) -> dict[str, Array]:
    """The complete rows of a shipped file, as one array of text for each column."""
    with open(DATA / f"{name}.csv", encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, np.array([row for row in rows if all(row)], dtype=object).T, strict=True))


@cache
def _numbers(name: str, column: str) -> Array:
    return _columns(name)[column].astype(float)


def _features(name: str, features: Sequence[str]) -> Array:
    columns = _columns(name)
    for feature in features:
        if feature not in columns:
            raise ValueError(f"{name}.csv has no column {feature!r}. It has: {', '.join(columns)}.")
    return np.column_stack([_numbers(name, feature) for feature in features])


def challenger() -> tuple[Array, Array]:
    """Each launch's temperature in °F, and 1 where an O-ring was damaged."""
    temperature, damaged = _features("challenger", ["temperature_f", "any_distress"]).T
    return temperature, damaged.astype(int)


def penguin_species(
    features: Sequence[str] = PENGUIN_FEATURES, species: Sequence[str] = SPECIES
) -> tuple[Array, Array]:
    """The penguins of the given species, labelled 0, 1, … in that order."""
    names = _columns("penguins")["species"]
    kept = np.isin(names, species)
    return _features("penguins", features)[kept], np.array([species.index(name) for name in names[kept]])


def penguin_sex(features: Sequence[str] = PENGUIN_FEATURES, species: Sequence[str] = SPECIES) -> tuple[Array, Array]:
    """The penguins of the given species, labelled 1 for male."""
    columns = _columns("penguins")
    kept = np.isin(columns["species"], species)
    return _features("penguins", features)[kept], (columns["sex"][kept] == "male").astype(int)


def adelie_penguins() -> tuple[Array, Array]:
    """Bill length and depth, each in standard deviations from its mean, labelled 1 for male."""
    X, y = penguin_sex(["bill_length_mm", "bill_depth_mm"], ["Adelie"])
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def pokemon(split: str, features: Sequence[str] = POKEMON_STATS) -> tuple[Array, Array]:
    """The lecture's "train" or "test" Pokémon, labelled 1 for Water and 0 for Normal."""
    if split not in ("train", "test"):
        raise ValueError(f'split is "train" or "test", not {split!r}.')
    columns = _columns("pokemon")
    kept = columns["split"] == split
    return _features("pokemon", features)[kept], (columns["type"][kept] == "Water").astype(int)


def breast_cancer(features: Sequence[str] | None = None) -> tuple[Array, Array]:
    """Measurements of 569 breast masses (all 30 unless named), labelled 1 for malignant."""
    *measurements, label = _columns("breast_cancer")
    return _features("breast_cancer", features or measurements), _columns("breast_cancer")[label].astype(int)


def digits() -> tuple[Array, Array]:
    """1,797 rows of 64 pixels, from 0 (paper) to 1 (ink), and the digit that each row shows."""
    table = np.loadtxt(DATA / "digits.csv", delimiter=",", skiprows=1, encoding="utf-8")
    return table[:, :-1] / 16, table[:, -1].astype(int)


def split(X: Array, y: Array, n_train: int, *, seed: int = 0) -> tuple[Array, Array, Array, Array]:
    """X_train, y_train, X_test, y_test: `n_train` random rows with each class in proportion, and the rest."""
    if not 0 < n_train < len(y):
        raise ValueError(f"n_train must be between 1 and {len(y) - 1}, so that both parts have rows.")
    rng = np.random.default_rng(seed)
    # Each class is spread evenly along the queue, so any first stretch of it is in proportion.
    place = np.empty(len(y))
    for label in np.unique(y):
        members = y == label
        place[members] = (rng.permutation(members.sum()) + 0.5) / members.sum()
    train, test = np.split(np.argsort(place, kind="stable"), [n_train])
    return X[train], y[train], X[test], y[test]


def xor() -> tuple[Array, Array]:
    """The four settings of two switches, labelled 1 where exactly one is on."""
    return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])


def _blurred(X: Array, noise: float, seed: int) -> Array:
    return X + np.random.default_rng(seed).normal(0, noise, X.shape)


def xor_clouds(n: int = 80, *, noise: float = 0.07, seed: int = 0) -> tuple[Array, Array]:
    """A cloud of points round each corner of XOR. `noise` is its standard deviation."""
    X, y = xor()
    corner = np.arange(n) % 4
    return _blurred(X[corner], noise, seed), y[corner]


def rings(n: int = 80, *, noise: float = 0.07, seed: int = 0) -> tuple[Array, Array]:
    """A small ring of class 1 inside a large ring of class 0, both round (0, 0)."""
    y, angle = np.arange(n) % 2, np.linspace(0, 2 * np.pi, n, endpoint=False)
    X = np.column_stack([np.cos(angle), np.sin(angle)]) * np.where(y, 0.4, 1)[:, None]
    return _blurred(X, noise, seed), y


def moons(n: int = 80, *, noise: float = 0.07, seed: int = 0) -> tuple[Array, Array]:
    """Two half circles that hook into each other."""
    y, angle = np.arange(n) % 2, np.linspace(0, np.pi, n)
    X = np.column_stack([0.8 * np.cos(angle) - 0.4, np.sin(angle) - 0.25]) * np.where(y, 1, -1)[:, None]
    return _blurred(X, noise, seed), y


def stripe(n: int = 150, *, seed: int = 0) -> tuple[Array, Array]:
    """Points all over a square, labelled 1 in a stripe along its diagonal."""
    X = np.random.default_rng(seed).uniform(-1, 1, (n, 2))
    return X, (np.abs(X[:, 0] - X[:, 1]) < 0.6).astype(int)

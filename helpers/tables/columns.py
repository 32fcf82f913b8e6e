"""How each column becomes numbers for the model. Everything here is learnt from the training rows alone."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..language import N_, _
from ..models import Array
from .cells import Cells, is_all_names, spelling

MAX_CATEGORIES = 60
RARE = 5  # training rows that a category needs for a weight of its own
IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|uid|key)$|^(id[\W_]|index$|unnamed: 0$))|[a-z]I[dD]$|[编序学工账]号$")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?|\d\d?[- ]{MONTH}[- ,]+\d{{2,4}}"
    rf"|{MONTH} \d\d?,? \d{{4}}|\d\d?:\d\d(:\d\d)?)([ T].*)?",
    re.IGNORECASE,
)
DATE_NAME = re.compile(r"(^|[\W_])(date|datum|timestamp)($|[\W_])|日期", re.IGNORECASE)
ARE_DATES = N_("Left out: dates or times. To use them, add a column such as the month or an age.")


def _holds_collections(column: pd.Series) -> bool:
    mixed = column.dtype == object and pd.api.types.infer_dtype(column).startswith("mixed")
    return mixed and not all(map(pd.api.types.is_hashable, column))


def as_typed(column: pd.Series) -> pd.Series:
    """A column whose cells can be compared, with no attempt to understand them."""
    return column.map(repr) if _holds_collections(column) else column


def tidy(column: pd.Series) -> pd.Series:
    """Any pandas column as floats or as categories, read as `read_table` would have read it."""
    if _holds_collections(column):
        message = _(
            "The cells of {name!r} hold lists or other collections. Give each cell a single value, "
            "or leave the column out with ignore=[{name!r}]."
        )
        raise ValueError(message.format(name=column.name))
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column
    if column.dtype.kind == "b":
        return column.astype("category")
    if column.dtype.kind in "iuf":
        values: Any = column.to_numpy(dtype=float, na_value=np.nan)
        values = np.where(np.isinf(values), np.nan, values)
    elif column.dtype.kind in "mM" or is_all_names(column):
        return column
    elif (cells := Cells(column)).numbers:
        values = cells.as_numbers(cells.decimal_marks())
    else:
        codes, words = pd.factorize(cells.spellings())
        values = pd.Categorical.from_codes(codes[cells.codes], pd.Index(words, dtype=object))
    return pd.Series(values, column.index, name=column.name, copy=False)


@dataclass
class Unused:
    name: Any
    treatment: str
    width = 0


@dataclass
class Measurement:
    name: Any
    median: float
    mean: float
    spread: float
    step: float  # a round change in the column's own units, for its odds ratio
    treatment: str
    width = 1

    def encode(self, column: pd.Series, out: Array) -> None:
        values = column.to_numpy(dtype=float)
        out[:, 0] = (np.where(np.isnan(values), self.median, values) - self.mean) / self.spread

    def terms(self) -> list[tuple[str, float]]:
        """For each weight, a change in words and the size of that change once encoded."""
        return [(f"+{self.step:,.15g}", self.step / self.spread)]


@dataclass
class Category:
    name: Any
    levels: list[Any]  # the first is the reference, and each of the others has a column of 0s and 1s
    pooled: bool  # whether rare and unseen values share one more column, or count as the reference
    treatment: str

    @property
    def width(self) -> int:
        return len(self.levels) - 1 + self.pooled

    def encode(self, column: pd.Series, out: Array) -> None:
        codes, values = pd.factorize(column)
        exact = {level: at for at, level in enumerate(self.levels)}
        alike = {spelling(level): at for level, at in reversed(exact.items()) if level is not None}
        other = len(self.levels) if self.pooled else 0
        places = [exact.get(value, alike.get(spelling(value), other)) for value in values]
        out[:] = np.array([*places, exact.get(None, other)])[codes, None] == np.arange(1, self.width + 1)

    def terms(self) -> list[tuple[str, float]]:
        reference, *names = map(_shown, self.levels)
        names += [_("(rare values)")] * self.pooled
        return [(_("{value} against {reference}").format(value=name, reference=reference), 1.0) for name in names]


Feature = Measurement | Category


def _shown(level: Any) -> str:
    return _("(empty)") if level is None else f"{level:.15g}" if isinstance(level, float) else str(level)


def learn(column: pd.Series, training: Array, keep: bool) -> Feature | Unused:
    """Decide what to do with a tidied column. `keep` overrules the guess that it is an identifier or a date."""
    seen = column.iloc[training]
    if column.dtype == float:
        return _learn_numbers(seen, None if keep else column)
    if isinstance(column.dtype, pd.CategoricalDtype):
        counts = np.bincount(seen.cat.codes.to_numpy(dtype=int) + 1, minlength=len(seen.cat.categories) + 1)
        values = [None, *seen.cat.categories]
        if keep or not _are_dates(values[1:]):
            return _learn_categories(column.name, values, counts, keep)
    elif column.dtype.kind not in "mM" and not _are_dates(seen.iloc[:50].tolist()):
        return Unused(column.name, _("Left out: names or free text, different in most rows."))
    return Unused(column.name, _(ARE_DATES))


def _are_dates(values: list[Any]) -> bool:
    return sum(bool(DATE.fullmatch(str(value))) for value in values[:50]) > 0.8 * len(values[:50])


def _learn_numbers(seen: pd.Series, whole_column: pd.Series | None) -> Feature | Unused:
    values = seen.to_numpy()
    empty = np.isnan(values)
    present = values[~empty]
    if len(present) == 0:
        return Unused(seen.name, _("Left out: empty."))
    constant = np.ptp(present) <= 1e-12 * abs(present[0])
    whole = np.all(present == present.round())
    named = whole_column is not None and whole and IDENTIFIER.search(str(seen.name))
    # A tick box holds one value or nothing, and store_id may hold a few codes.
    if (constant and empty.any()) or (named and seen.nunique() <= min(MAX_CATEGORIES, len(seen) / RARE)):
        return learn(seen.astype("category"), np.arange(len(seen)), keep=True)
    if constant:
        return Unused(seen.name, _("Left out: the same in every training row."))
    if whole_column is not None and DATE_NAME.search(str(seen.name)) and present.min() > 10_000:
        return Unused(seen.name, _(ARE_DATES))  # such as 20240131, or a spreadsheet's count of days
    if named or (whole_column is not None and whole and _counts_the_rows(whole_column.to_numpy())):
        return Unused(seen.name, _("Left out: an identifier or a row number."))
    median = float(np.median(present))
    treatment = _("Number, standardised.")
    if empty.any():
        treatment = _(
            "Number, standardised. Empty cells ({count:,} in training) take the median, {median:.6g}."
        ).format(count=empty.sum(), median=median)
    filled = np.where(empty, median, values)
    spread = filled.std()
    step = max(10.0 ** np.floor(np.log10(spread)), 1.0 if whole else 0.0)
    return Measurement(seen.name, median, filled.mean(), spread, step, treatment)


def _counts_the_rows(values: Array) -> bool:
    """1, 2, 3, … with a few gaps, or with none but in any order."""
    steps = np.diff(values)
    return bool(
        (np.all(steps > 0) and np.mean(steps == 1) > 0.5)
        or (np.ptp(values) == len(steps) and pd.Index(values).is_unique)
    )


def _learn_categories(name: Any, values: list[Any], counts: Array, keep: bool) -> Category | Unused:
    """`values` starts with None, for an empty cell."""
    rows, distinct = counts.sum(), np.count_nonzero(counts)
    if counts[0] == rows:
        return Unused(name, _("Left out: empty."))
    if distinct == 1:
        return Unused(name, _("Left out: the same in every training row."))
    if distinct > max(RARE, (rows - counts[0]) / 2) and not keep:
        return Unused(name, _("Left out: names or free text, different in most rows."))
    enough = np.clip(rows // 20, 2, RARE)
    common = sorted(np.flatnonzero(counts >= enough), key=lambda at: (-counts[at], str(values[at])))[:MAX_CATEGORIES]
    rare = rows - counts[common].sum()
    if len(common) + (rare >= enough) < 2:
        return Unused(name, _("Left out: too few rows share a second value."))
    if rare >= enough:
        treatment = _("Category with {count:,} values. Rare ones ({rare:,}) and unseen ones share one weight.")
    elif rare:
        treatment = _("Category with {count:,} values. Rare ones ({rare:,}) and unseen ones count as {reference}.")
    else:
        treatment = _("Category with {count:,} values. Unseen values count as the commonest, {reference}.")
    levels = [values[at] for at in common]
    treatment = treatment.format(count=distinct, rare=distinct - len(common), reference=_shown(levels[0]))
    return Category(name, levels, bool(rare >= enough), treatment)


def encode(features: list[Feature], table: pd.DataFrame) -> Array:
    X = np.empty((len(table), sum(feature.width for feature in features)), order="F")
    start = 0
    for feature in features:
        feature.encode(table[feature.name], X[:, start : start + feature.width])
        start += feature.width
    return X

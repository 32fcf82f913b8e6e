"""Two things that make a held-out score look better than it is: copied rows, and a column that holds the answer."""

import numpy as np
import pandas as pd

from ..models import Array

ENOUGH_ROWS = 20_000


def copied_rows(table: pd.DataFrame, y: Array) -> Array:
    """Rows that repeat an earlier row, unless chance explains it, as in a table of a few yes-or-no answers."""
    copies = np.zeros(len(y), dtype=bool)
    suspects = np.flatnonzero(y >= 0)
    for name in sorted(table, key=lambda name: table[name].dtype != float):  # a measurement soon clears most rows
        suspects = suspects[table[name].iloc[suspects].duplicated(keep=False)]
        if len(suspects) == 0:
            break
    if len(suspects) == 0 or table.shape[1] < 2:
        return copies
    alike = pd.DataFrame({"row": pd.util.hash_pandas_object(table.iloc[suspects], index=False), "y": y[suspects]})
    repeats, exact = suspects[alike["row"].duplicated()], suspects[alike.duplicated()]
    # Rows that match by chance often differ in their label, and come in numbers that the columns' variety predicts.
    if 0 < 0.95 * len(repeats) <= len(exact) < 0.75 * len(y):
        distinct = table.drop(index=table.index[repeats])
        by_chance = len(y) ** 2 / 2 * np.prod([_chance_of_a_match(distinct[name]) for name in distinct])
        copies[exact] = by_chance < 0.1 * len(repeats)
    return copies


def _chance_of_a_match(column: pd.Series) -> float:
    counts = column.value_counts(dropna=False).to_numpy(dtype=float)
    return counts @ (counts - 1) / (len(column) * (len(column) - 1))


def gives_the_answer(column: pd.Series, y: Array) -> bool:
    """Whether a rule on this column alone removes 98% of the mistakes made by always guessing the commonest class."""
    column, y = column.iloc[:ENOUGH_ROWS], y[:ENOUGH_ROWS]
    counts = np.bincount(y)
    allowed = 0.02 * (len(y) - counts.max())
    groups, values = pd.factorize(column.to_numpy() if column.dtype == float else column.cat.codes.to_numpy())
    groups = groups + 1
    if column.dtype == float and len(values) > max(2, min(50, len(y) / 10)):
        # Cut the sorted values into one stretch for each class; empty cells make a group of their own.
        present = np.flatnonzero(groups)
        order = present[np.argsort(values[groups[present] - 1])]
        sizes = np.bincount(y[order], minlength=len(counts))
        mean_rank = np.bincount(y[order], np.arange(len(order)), len(counts)) / np.maximum(sizes, 1)
        groups[order] = np.repeat(np.arange(len(counts)) + 1, sizes[np.argsort(mean_rank)])
    together = np.bincount(groups * len(counts) + y, minlength=(groups.max() + 1) * len(counts))
    return bool(allowed > 0 and len(y) - together.reshape(-1, len(counts)).max(axis=1).sum() <= allowed)

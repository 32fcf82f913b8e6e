"""`analyse`: split a table, fit on one part and judge on the other."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from ..language import _
from .columns import Unused, as_typed, encode, learn, tidy
from .files import check_size
from .labels import find_classes
from .odds import class_scores, fit, odds_ratios
from .pitfalls import copied_rows, gives_the_answer
from .reading import as_list, find_column
from .report import Report

HELD_OUT = 0.25
MAX_ENCODED_COLUMNS = 1_000
MAX_ENCODED_CELLS = 30_000_000


def classes_of(table: pd.DataFrame, target: Any) -> list[Any]:
    """The classes in the column `target`, with the positive one last; or an error that says why it has none."""
    return find_classes(tidy(table[find_column(target, table.columns)]), None)[0]


def analyse(
    table: pd.DataFrame,
    target: Any,
    *,
    positive: Any = None,
    ignore: Collection[Any] = (),
    keep: Collection[Any] = (),
    l2: float = 1.0,
    seed: int = 0,
) -> Report:
    """Predict the column `target` from the others, and report how well that works on a held-out quarter of the rows.

    positive  which of two classes counts as 1
    ignore    columns to leave out
    keep      columns to use although they look like identifiers or dates
    l2        the penalty on the standardised weights
    seed      which random split to make
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError(_("analyse needs a table, as in analyse(read_table(path), target)."))
    if table.columns.has_duplicates:
        name = table.columns[table.columns.duplicated()][0]
        raise ValueError(_("Two columns are both called {name!r}. Rename one of them.").format(name=name))
    ignore, keep = ([find_column(name, table.columns) for name in as_list(names)] for names in (ignore, keep))
    labels = tidy(table[find_column(target, table.columns)])
    # An ignored column may be unreadable, but it still tells two similar rows apart.
    others = {name: (as_typed if name in ignore else tidy)(table[name]) for name in table if name != target}
    usable = pd.DataFrame(others, table.index, copy=False).reset_index(drop=True)

    copies = copied_rows(usable, pd.factorize(labels)[0])
    y = np.full(len(table), -1)
    classes, y[~copies], notes = find_classes(labels[~copies], positive)
    if copies.any():
        notes.append(_("Rows left out as exact copies of earlier rows: {count:,}.").format(count=copies.sum()))
    rows = np.flatnonzero(y >= 0)
    training, held_out = train_test_split(rows, test_size=HELD_OUT, stratify=y[rows], random_state=seed)

    # Without the copies, a column of row numbers still counts the rows.
    distinct, places = usable[~copies] if copies.any() else usable, np.cumsum(~copies)[training] - 1
    columns = [
        Unused(name, _("Left out, as you asked.")) if name in ignore else learn(distinct[name], places, name in keep)
        for name in usable
    ]
    features = [column for column in columns if not isinstance(column, Unused)]
    if not features:
        reasons = "".join(f"\n{column.name}: {column.treatment}" for column in columns[:20])
        raise ValueError(_("No column is left to predict from. keep=[name] overrules a wrong guess.") + reasons)
    width = sum(feature.width for feature in features)
    too_wide = _("The table encodes to {size:,} columns and the limit is {limit:,}. Leave some out with ignore=[…].")
    check_size(width, MAX_ENCODED_COLUMNS, too_wide)
    too_large = _("The model needs {size:,} numbers and the limit is {limit:,}. Use fewer columns, or table.sample(…).")
    check_size(len(rows) * (width + 2 * len(classes)), MAX_ENCODED_CELLS, too_large)

    usable = usable[[feature.name for feature in features]]
    seen = usable.iloc[training]
    warnings = [
        _(
            "{name!r} gives the answer away almost by itself. If you would not know it at the time of predicting, "
            "the scores below are too good to be true: leave it out with ignore=[{name!r}]."
        ).format(name=name)
        for name in seen
        if gives_the_answer(seen[name], y[training])
    ]
    X = encode(features, seen)
    del seen
    model = fit(X, y[training], l2)
    odds, odds_notes = odds_ratios(features, classes, X, y[training], model)
    return Report(
        target=target,
        classes=classes,
        treatments={column.name: column.treatment for column in columns},
        features=features,
        model=model,
        table_rows=len(table),
        training_rows=training,
        held_out_rows=held_out,
        class_shares=np.bincount(y[training]) / len(training),
        y=y[held_out],
        scores=class_scores(model, encode(features, usable.iloc[held_out])),
        odds_ratios=odds,
        warnings=warnings,
        notes=notes,
        odds_notes=odds_notes,
    )

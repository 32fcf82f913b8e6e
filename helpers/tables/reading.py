"""`read_table`: a file as people really save it, read like a clean one or refused with the reason."""

import csv
import zipfile
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..language import _
from .cells import MISSING, Cells, clean, is_all_names
from .files import MAX_MEGABYTES, TextFile, Workbook, check_size
from .layout import check_header, column_names, data_rows, find_header


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    skip_rows: Collection[int] = (),
    pad_rows: bool = False,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    missing: Collection[str] = (),
    text: Collection[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file. Where it could be read in two ways, an error names the argument to add.

    sheet       the workbook's sheet to read
    header_row  the row that holds the columns' names, counting from 1 as a spreadsheet does
    skip_rows   rows to leave out, counted in the same way
    pad_rows    fill short rows with empty cells at the end
    separator   the character between cells
    decimal     "." or ",": settles whether 1,234 is over a thousand
    encoding    such as "shift_jis", for text that is not UTF-8, UTF-16, Chinese or Western European
    missing     more values that mean an empty cell, such as "-999"
    text        columns to keep as categories, as typed
    """
    if decimal not in (None, ".", ","):
        raise ValueError(_('decimal is "." or ",".'))
    if separator is not None and len(separator) != 1:
        raise ValueError(_('separator is one character, such as ";".'))
    skip_rows, text, missing = as_list(skip_rows), as_list(text), {str(value) for value in as_list(missing)}
    file = _open(Path(path).expanduser(), sheet, separator, encoding)
    if not any(cell.strip() for row in file.top for cell in row):
        raise ValueError(_("The file holds no table."))
    if header_row is None:
        header_row = find_header(file.top)
        check_header(file.top, header_row, skip_rows)
    header = [clean(name) for name in file.top[header_row - 1]] if 0 < header_row <= len(file.top) else []
    if sum(map(bool, header)) < 2:
        raise ValueError(_("Row {row} does not hold the names of two or more columns.").format(row=header_row))
    names = column_names(header, len(header))

    grid = file.below(header_row, skip_rows, [names.index(find_column(name, names)) for name in text])
    grid, left_out = data_rows(grid, header)
    if grid.empty:
        raise ValueError(_("The file has the names of its columns but no rows of data."))
    file.check_lengths(grid, header, pad_rows)
    unused = [at for at in grid if not (at < len(header) and header[at]) and grid[at].isna().all()]
    names = column_names(header, grid.shape[1])
    columns = {names[at]: grid[at].rename(names[at]) for at in grid if at not in unused}

    table = _typed_columns(columns, file, decimal, missing, text)
    if left_out:
        rows = ", ".join(map(str, left_out[:20])) + "…" * (len(left_out) > 20)
        print(_("Rows left out as totals, footnotes or repeated headers: {rows}.").format(rows=rows))
    return pd.DataFrame(table, copy=False)


def _typed_columns(
    columns: dict[str, pd.Series], file: TextFile | Workbook, decimal: str | None, missing: set[str], text: list[str]
) -> dict[str, Any]:
    """Each column as numbers or as words."""
    table: dict[str, Any] = dict.fromkeys(columns)
    numeric = {}
    for name, column in columns.items():
        if name in text:
            typed = column.map(lambda cell: str(clean(cell)), na_action="ignore")
            table[name] = pd.Categorical(typed.mask(typed.isin(["", *missing])))
        elif column.dtype.kind in "if":
            codes = pd.to_numeric(list(missing), errors="coerce")
            table[name] = _whole_if_possible(np.where(np.isin(column, codes), np.nan, column))
        elif is_all_names(column):
            typed = column.map(str.strip, na_action="ignore")
            table[name] = typed.mask(typed.isin([*MISSING, *map(str.upper, MISSING), *missing])).to_numpy()
        elif (cells := Cells(column, missing)).numbers or not cells.values:
            numeric[name] = cells
        else:
            table[name] = cells.spellings()[cells.codes]

    # What settles 1,234: the learner, or else the rest of the column, or else the rest of the file.
    marks = file.decimal_marks.union(*(cells.decimal_marks() for cells in numeric.values()))
    for name, cells in numeric.items():
        settled = {decimal} if decimal else cells.decimal_marks() or marks
        if not settled and file.separator == "," and not any("," in str(value) for value in cells.values.values()):
            settled = {"."}  # between commas, a bare 1.234 is how every program writes a decimal
        table[name] = _whole_if_possible(cells.as_numbers(settled))
    return table


def _open(path: Path, sheet: str | None, separator: str | None, encoding: str | None) -> TextFile | Workbook:
    if not path.is_file():
        raise FileNotFoundError(
            _("There is no file {name!r} in the folder {folder}. Upload it there, or give its whole path.").format(
                name=path.name, folder=path.resolve().parent
            )
        )
    too_large = _("The file is {size:,} MB and the limit is {limit:,} MB. Save a part of it.")
    check_size(path.stat().st_size / 1e6, MAX_MEGABYTES, too_large)
    unreadable = _("{file} cannot be read as a table. Save it again as xlsx or CSV, with no password.")
    try:
        if zipfile.is_zipfile(path):
            return Workbook(path, sheet)
        if path.suffix.lower() not in (".xls", ".xlsx"):
            return TextFile(path, separator, encoding)
    except (KeyError, OSError, SyntaxError, zipfile.BadZipFile, csv.Error) as error:
        raise ValueError(unreadable.format(file=path.name)) from error
    raise ValueError(unreadable.format(file=path.name))


def _whole_if_possible(values: np.ndarray) -> np.ndarray:
    values = np.where(np.isinf(values), np.nan, values)
    return values.astype(np.int64) if np.all((values == values.round()) & (abs(values) < 2**53)) else values


def as_list(values: Any) -> list:
    """A learner who has only one value often leaves out the brackets."""
    return list(values) if pd.api.types.is_list_like(values) else [values]


def find_column(name: Any, names: Collection[Any]) -> Any:
    """`name`, if the table has such a column."""
    if name in list(names):
        return name
    folded = {str(other).casefold(): other for other in names}
    if nearest := get_close_matches(str(name).casefold(), folded, n=1, cutoff=0.5):
        message = _("The table has no column {name!r}. Did you mean {nearest!r}?")
        raise ValueError(message.format(name=name, nearest=folded[nearest[0]]))
    message = _("The table has no column {name!r}. Its columns are: {names}.")
    raise ValueError(message.format(name=name, names=", ".join(map(repr, list(names)[:50]))))

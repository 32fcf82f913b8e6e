"""A CSV, TSV or xlsx file as a grid of cells, its rows numbered from 1 as a spreadsheet shows them."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path

import charset_normalizer
import numpy as np
import pandas as pd

from ..language import _
from .cells import CODE

MAX_MEGABYTES = 100
MAX_UNPACKED_MEGABYTES = 300
MAX_CELLS = 20_000_000
TOP = 200  # rows looked at before the whole file is read
OTHER_ENCODINGS = ["utf_16", "gb18030", "cp1252"]
SEPARATORS = "\t;,|"


def check_size(size: float, limit: int, message: str) -> None:
    if size > limit:
        raise ValueError(message.format(size=round(size), limit=limit))


def _check_cells(cells: int) -> None:
    check_size(cells, MAX_CELLS, _("The table has {size:,} cells and the limit is {limit:,}. Save a part of it."))


def _mostly_chinese_pairs(data: bytes) -> bool:
    runs = re.findall(rb"[\x80-\xff]+", data)
    return 2 * sum(len(run) > 1 for run in runs) > len(runs)


def _text(path: Path, encoding: str | None) -> str:
    if encoding:
        return path.read_text(encoding=encoding).removeprefix("\ufeff")
    data = path.read_bytes()
    with suppress(UnicodeDecodeError):  # left to choose, the library takes UTF-8 Russian or Greek for Chinese
        return data.decode("utf-8-sig")
    match = charset_normalizer.from_bytes(data, cp_isolation=OTHER_ENCODINGS, preemptive_behaviour=False).best()
    # A word or two of Chinese, such as 男 and 女, is just as valid as the Western letters ÄÐ and Å®, and vice versa.
    if match is None or match.encoding == ("cp1252" if _mostly_chinese_pairs(data) else "gb18030"):
        raise ValueError(
            _(
                "The encoding of {file} is unclear. Save it as CSV UTF-8 or as xlsx, or name the encoding: "
                'encoding="cp1252" for Western European text, or encoding="gbk" for Chinese.'
            ).format(file=path.name)
        )
    return str(match)


class TextFile:
    """A CSV or TSV file."""

    def __init__(self, path: Path, separator: str | None, encoding: str | None) -> None:
        self.data = _text(path, encoding).encode().replace(b"\r\n", b"\n").replace(b"\r", b"\n").replace(b"\0", b"")
        self.separator = separator or self._sniff() or ("\t" if path.suffix.lower() == ".tsv" else ",")
        self.top = list(islice(self._records(), TOP))
        self.decimal_marks: set[str] = set()

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self.data), encoding="utf-8")

    def _records(self) -> Iterator[list[str]]:
        return csv.reader(self._lines(), delimiter=self.separator, skipinitialspace=True)

    def _sniff(self) -> str | None:
        lines = [line for line in islice(self._lines(), 40) if line.strip() and len(line) < 20_000]
        typical = sorted(lines, key=len)[len(lines) // 3 :][: len(lines) // 3 + 1]  # no title or footnote
        sniffer = csv.Sniffer()
        sniffer.preferred = list(SEPARATORS)
        for sample in (lines[:5], typical):
            with suppress(csv.Error):
                # Quoted text says nothing about the separator, and a stray apostrophe misleads the sniffer.
                return sniffer.sniff(re.sub(r'"[^"]*"|\'', "", "".join(sample)), SEPARATORS).delimiter
        return None

    def below(self, header_row: int, skip_rows: Collection[int], as_text: Collection[int]) -> pd.DataFrame:
        """The rows under the header. Columns of plain numbers are left to pandas, which is far quicker."""
        width, lines = max(map(len, self.top)), self.data.count(b"\n") + (not self.data.endswith(b"\n"))
        _check_cells(width * lines)
        sample = [row + [""] * (width - len(row)) for row in self.top[header_row:]]
        columns = [set(column) - {"", "NA"} for column in zip(*sample, strict=True)]
        plain = {mark: {at for at, cells in enumerate(columns) if _plain(cells, mark)} for mark in ".,"}
        mark = "," if self.separator != "," and len(plain[","]) > len(plain["."]) else "."
        quick = plain[mark] - set(as_text)
        if self.separator == "," and not plain[","]:
            quick |= {at for at, cells in enumerate(columns) if _varied_integers(cells)} - set(as_text)

        skipped = {*range(header_row), *(row - 1 for row in skip_rows)}
        grid = self._parse(skipped, width, quick, mark)
        if mixed := {at for at in quick if grid[at].dtype.kind not in "if"}:
            grid = self._parse(skipped, width, quick - mixed, mark)
        grid.index = np.delete(np.arange(len(grid) + len(skipped)), [row for row in skipped if row < lines])[
            : len(grid)
        ]
        grid.index += 1
        if len(grid) + len(skipped) < lines:
            self._check_quotes(width)
        self.decimal_marks = {mark for mark in plain if plain[mark] & (quick - mixed)}
        return grid

    def _parse(self, skipped: set[int], width: int, numeric: set[int], decimal: str) -> pd.DataFrame:
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                return pd.read_csv(
                    io.BytesIO(self.data),
                    sep=self.separator,
                    decimal=decimal,
                    names=range(width),
                    skiprows=skipped,
                    dtype={at: object for at in range(width) if at not in numeric},
                    keep_default_na=False,
                    na_values={at: ["", "NA"] if at in numeric else [""] for at in range(width)},
                    skip_blank_lines=False,
                    skipinitialspace=True,
                )
        except pd.errors.ParserError:
            self._check_quotes(width)
            for row, record in enumerate(self._records(), 1):
                if len(record) > width and row - 1 not in skipped:
                    if not any(record[width:]):
                        return self._parse(skipped, len(record), numeric, decimal)
                    raise ValueError(self._too_long(row)) from None
            raise ValueError(_("A quotation mark near the end of the file is never closed.")) from None

    def _check_quotes(self, width: int) -> None:
        """A cell may span lines, but not by way of a stray quotation mark that swallows whole rows."""
        reader = csv.reader(self._lines(), delimiter=self.separator, skipinitialspace=True, strict=True)
        for row in count(1):
            start = reader.line_num
            try:
                stray = any(self._holds_rows(cell, width) for cell in next(reader) if "\n" in cell)
            except StopIteration:
                return
            except csv.Error:
                stray = reader.line_num > start + 1
            if stray:
                raise ValueError(
                    _("A quotation mark in row {row} is not closed, so it swallows the rows below.").format(row=row)
                )

    def _holds_rows(self, cell: str, width: int) -> bool:
        """Whether a cell runs from one column down to the same column, as between two ditto marks."""
        return cell.count(self.separator) == cell.count("\n") * (width - 1) and cell[-1] in (self.separator, "\n")

    def _too_long(self, row: int) -> str:
        return _(
            "Row {row} has more cells than the header has names. If a value holds {separator!r}, put it in "
            "quotation marks; or pass skip_rows=[{row}] to leave the row out."
        ).format(row=row, separator=self.separator)

    def check_lengths(self, grid: pd.DataFrame, header: list[str], pad_rows: bool) -> None:
        """A row with a cell too many or too few has its values under the wrong names."""
        named = max(at for at, name in enumerate(header) if name) + 1
        unnamed = grid.loc[:, named:].notna().any(axis=1)
        even = self.data.count(self.separator.encode()) == (len(grid) + 1) * (len(header) - 1)
        if not unnamed.any() and (even or pad_rows or grid[named - 1].notna().all()):
            return
        lengths = pd.Series([0, *map(len, self._records())])[grid.index]
        if (long := unnamed & (lengths > len(header))).any():
            raise ValueError(self._too_long(long.idxmax()))
        if (short := lengths < named).any() and not pad_rows:
            raise ValueError(
                _(
                    "Row {row} has fewer cells than the header has names. If the empty cells belong at the end of "
                    "the row, pass pad_rows=True; or pass skip_rows=[{row}] to leave the row out."
                ).format(row=short.idxmax())
            )


def _plain(cells: set[str], mark: str) -> bool:
    """Whether these are bare numbers, one of which proves that `mark` is the decimal mark."""
    bare, unclear = re.compile(rf"-?\d+([{mark}]\d+)?([eE][-+]?\d+)?"), re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
    return all(map(bare.fullmatch, cells)) and any(mark in cell and not unclear.fullmatch(cell) for cell in cells)


def _varied_integers(cells: set[str]) -> bool:
    return len(cells) > 0.9 * TOP and all(cell.isdecimal() and not CODE.fullmatch(cell) for cell in cells)


class Workbook:
    """One sheet of an xlsx file: the one named, or else the only one that holds a table."""

    def __init__(self, path: Path, sheet: str | None) -> None:
        import openpyxl  # slow to load, and most files are text

        with zipfile.ZipFile(path) as archive:
            check_size(
                sum(member.file_size for member in archive.infolist()) / 1e6,
                MAX_UNPACKED_MEGABYTES,
                _("The workbook unpacks to {size:,} MB and the limit is {limit:,} MB. Save the sheet as CSV."),
            )
        # openpyxl warns about styles and data validation, which do not touch the values.
        with (
            warnings.catch_warnings(action="ignore", category=UserWarning),
            path.open("rb") as file,
            closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            sheets = {page.title: page for page in book.worksheets}
            for page in sheets.values():
                page.reset_dimensions()  # the size that a file states is often wrong
            if sheet is None:
                sizes = {
                    name: sum(sum(cell is not None for cell in row) > 1 for row in islice(page.values, TOP))
                    for name, page in sheets.items()
                    if page.sheet_state == "visible"
                }
                tables = [name for name in sizes if sizes[name] >= min(10, max(sizes.values()))]
                sheet = tables[0] if len(tables) == 1 else None
            if sheet not in sheets:
                raise ValueError(
                    _("Say which sheet to read, as in sheet={first!r}. The workbook has these: {names}.").format(
                        first=next(iter(sheets)), names=", ".join(map(repr, sheets))
                    )
                )
            self.rows, width = [], 0
            for row in sheets[sheet].values:
                self.rows.append(list(row))
                while self.rows[-1] and self.rows[-1][-1] is None:
                    self.rows[-1].pop()
                width = max(width, len(self.rows[-1]))
                if self.rows[-1]:
                    _check_cells(width * len(self.rows))
        while self.rows and not self.rows[-1]:
            self.rows.pop()
        self.top = [["" if cell is None else str(cell) for cell in row] for row in self.rows[:TOP]]
        self.separator = ""
        self.decimal_marks: set[str] = set()

    def below(self, header_row: int, skip_rows: Collection[int], as_text: Collection[int]) -> pd.DataFrame:
        width = max(map(len, self.rows))
        rows = [row + [None] * (width - len(row)) for row in self.rows]
        grid = pd.DataFrame(rows, index=range(1, len(self.rows) + 1), dtype=object)
        grid = grid.iloc[header_row:].drop(index=list(skip_rows), errors="ignore")
        for at, column in grid.items():
            kind = pd.api.types.infer_dtype(column)
            if kind in ("floating", "mixed-integer-float") and at not in as_text:
                grid[at] = column.astype(float)
            elif kind == "datetime":
                grid[at] = column.map(lambda day: str(day).removesuffix(" 00:00:00"), na_action="ignore")
        return grid

    def check_lengths(self, grid: pd.DataFrame, header: list[str], pad_rows: bool) -> None:
        """A sheet's cells cannot slip into the wrong column."""

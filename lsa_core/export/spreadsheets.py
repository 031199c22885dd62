"""Tables as CSV and XLSX in which users' text stays text, and none of it is lost."""

from __future__ import annotations

import codecs
import io
import tempfile
from collections.abc import Callable, Iterator, Mapping
from itertools import product, zip_longest
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import is_numeric_dtype

from lsa_core.text.content import distinct

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 1_048_576, 16_384, 32_767  # Excel's
_FORMULA = r"[\s\x00-\x1f]*[=+\-@＝＋－＠]|[\t\r]"
_NUMBER = r"[+-]?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?"
_BATCH = 2_000  # rows


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. The index is not written.

    Text that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    from pyarrow.csv import write_csv

    columns = [cells if is_numeric_dtype(cells) else _inert(cells) for _, cells in table.items()]
    names = _inert(pd.Series(table.columns)).tolist()
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    write_csv(pa.table([pa.array(cells, from_pandas=True) for cells in columns], names), file)
    return file.getvalue()


def _inert(cells: pd.Series) -> pd.Series:
    cells = cells.astype("str").fillna("")
    return cells.mask(cells.str.match(_FORMULA) & ~cells.str.fullmatch(_NUMBER), "'" + cells)


def workbook_bytes(
    tables: Mapping[str, pd.DataFrame], progress: Callable[[float], None] = lambda done: None
) -> bytes:
    """A sheet for each table. What is too long for Excel goes on in another column or sheet."""
    import xlsxwriter

    file, done, cells = io.BytesIO(), 0, sum(table.size for table in tables.values())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(file, options)
        bold = book.add_format({"bold": True})
        for name, table in tables.items():
            parts = list(_sheets(_with_short_cells(table)))
            for title, part in zip(distinct([name] * len(parts)), parts, strict=True):
                for written in _write(book.add_worksheet(title), part, bold):
                    done += written
                    progress(done / cells)
        book.close()
    return file.getvalue()


def _sheets(table: pd.DataFrame) -> Iterator[pd.DataFrame]:
    rows, columns = table.shape
    for left, top in product(range(0, columns, MAX_COLUMNS), range(0, rows or 1, MAX_ROWS - 1)):
        yield table.iloc[top : top + MAX_ROWS - 1, left : left + MAX_COLUMNS]


def _with_short_cells(table: pd.DataFrame) -> pd.DataFrame:
    columns = []
    for name, cells in table.items():
        if is_numeric_dtype(cells) or not (cells.astype("str").str.len() > MAX_CELL // 2).any():
            columns.append(cells)
            continue
        for place, piece in enumerate(zip_longest(*map(_pieces, cells), fillvalue="")):
            heading = distinct([*table, f"{name} (part {place + 1})"])[-1] if place else name
            columns.append(pd.Series(piece, cells.index, "str", heading))
    return pd.concat(columns, axis="columns")


def _pieces(text: str) -> Iterator[str]:
    """Excel counts in UTF-16, where an emoji is two characters."""
    start = 0
    while start < len(text):
        fitting = text[start : start + MAX_CELL].encode("utf-16-le")[: 2 * MAX_CELL]
        piece = fitting.decode("utf-16-le", "ignore")
        start += len(piece)
        yield piece


def _write(sheet: Any, table: pd.DataFrame, bold: Any) -> Iterator[int]:
    """Writes the table, telling after each batch how many cells that was."""

    def write_text(row: int, column: int, text: str, *look: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML
            sheet.write_rich_string(row, column, text[0], text[1], text[2:], *look)
        else:
            sheet.write_string(row, column, text, *look)

    sheet.freeze_panes(1, 0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    writers = []
    for column, (name, cells) in enumerate(table.items()):
        is_number = is_numeric_dtype(cells)
        typical = 0 if is_number or cells.empty else cells.head(200).str.len().quantile(0.9)
        sheet.set_column(column, column, np.clip(max(typical, len(str(name))) + 2, 11, 70))
        write_text(0, column, str(name), bold)
        writers.append(sheet.write_number if is_number else write_text)
    for top in range(0, len(table), _BATCH):
        batch = table.iloc[top : top + _BATCH]
        columns = [_values(cells) for _, cells in batch.items()]
        for row, values in enumerate(zip(*columns, strict=True), top + 1):
            for column, value in enumerate(values):
                if value != "":
                    writers[column](row, column, value)
        yield batch.size


def _values(cells: pd.Series) -> list[Any]:
    if cells.dtype == np.float32:  # its own digits, as in the CSV: the other nine would be noise
        cells = pd.Series(pa.array(cells).cast(pa.string()).cast(pa.float64()))
    return cells.to_numpy(object, na_value="").tolist()

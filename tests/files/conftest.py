import io
from collections.abc import Callable

import openpyxl
import pytest


@pytest.fixture
def workbook() -> Callable[..., bytes]:
    """Build an xlsx file with a sheet for each keyword, from its rows."""

    def build(**sheets: list) -> bytes:
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        file = io.BytesIO()
        book.save(file)
        return file.getvalue()

    return build

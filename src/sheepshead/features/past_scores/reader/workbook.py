"""An .xlsx workbook as sheets."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING
from xml.parsers.expat import ExpatError

from sheepshead.features.past_scores.reader.grid import Room, Sheet, too_many
from sheepshead.features.past_scores.reader.limits import MAX_SHEETS, MAX_UNPACKED_BYTES
from sheepshead.features.past_scores.reader.survey import Survey, surveyed
from sheepshead.features.past_scores.reader.understood import Unreadable

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_MAX_PARTS = 10 * MAX_SHEETS
_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, RuntimeError, LookupError)


def workbook_sheets(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        parts = _unpacked(data)
        surveys = surveyed(parts)
        room, sheets = Room(), []
        with CalamineWorkbook.from_filelike(_packed(parts)) as book:
            for about in book.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet:
                    lines = _lines(book.get_sheet_by_name(about.name), surveys[about.name])
                    hidden = about.visible != SheetVisibleEnum.Visible
                    sheets.append(Sheet(about.name[:40], list(room.rows(lines)), hidden))
    except Unreadable:
        raise
    except (*_DAMAGE, ValueError, OverflowError, CalamineError):
        raise Unreadable("The workbook is damaged. Save it again, as .xlsx or CSV.") from None
    return sheets


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The workbook's XML. No part is unpacked past the size that it claims."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = [one for one in packed.infolist() if one.filename.endswith((".xml", ".rels"))]
        if "xl/workbook.xml" not in packed.namelist():
            raise Unreadable("The file is not an .xlsx workbook. Save it as .xlsx or CSV.")
        if len(parts) > _MAX_PARTS:
            raise too_many(MAX_SHEETS, "sheets")
        if sum(one.file_size for one in parts) > MAX_UNPACKED_BYTES:
            raise Unreadable(
                f"The workbook swells to more than {MAX_UNPACKED_BYTES // 10**6} MB when it is "
                "unpacked. Save the scores as CSV."
            )
        unpacked = {}
        for one in parts:
            # Other ways of packing are unpacked whole, whatever size is asked for.
            if one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(one) as part:
                unpacked[one.filename.lower()] = part.read(one.file_size + 1)
        return unpacked


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    """calamine sets no limits of its own, so it is given only the bytes that were surveyed."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        for name, part in parts.items():
            packed.writestr(name, part)
    file.seek(0)
    return file


def _lines(sheet: "CalamineSheet", survey: Survey) -> Iterator[list[str]]:
    rows = sheet.to_python(skip_empty_area=False)
    for at in range(survey.height):
        line = [_as_text(value) for value in rows[at]] if at < len(rows) else []
        for column, text in survey.valueless.get(at, {}).items():
            line += [""] * (column + 1 - len(line))
            line[column] = text
        yield line


def _as_text(value: object) -> str:
    if isinstance(value, float):
        # A sum that Excel shows as 20 may be stored as 19.999999999999996.
        return f"{round(value, 9):.15g}"
    if isinstance(value, date):
        return value.isoformat()[:10]
    return str(value)

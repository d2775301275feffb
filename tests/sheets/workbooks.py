"""Workbooks for the readers' tests."""

import io
import zipfile

import openpyxl


def workbook_of(change=None, **worksheets):
    """`change` is given the first worksheet, before the workbook is saved."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in worksheets.items():
        worksheet = workbook.create_sheet(name)
        for row in rows:
            worksheet.append(row)
    if change:
        change(workbook.worksheets[0])
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()


def rewritten(data, change, part="xl/worksheets/sheet1.xml", compression=zipfile.ZIP_DEFLATED):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(saved := io.BytesIO(), "w", compression) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return saved.getvalue()

"""Reads workbooks: from their XML, or as LibreOffice does."""

import io
import re
import subprocess
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_OFFICE, _TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table"))
_LOCALE_SETTING = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale"><value>{}</value></prop>
</item></oor:items>"""


class Cell(NamedTuple):
    value: object = None
    look: str = ""  # its number format in the XML, and the text that is shown in LibreOffice


def table(rows, *headings, part="value"):
    """The rows under the first, each as a tuple of those columns."""
    places = [[cell.value for cell in rows[0]].index(heading) for heading in headings]
    padded = [row + [Cell()] * len(rows[0]) for row in rows[1:]]
    return [tuple(getattr(row[place], part) for place in places) for row in padded]


def sheet_xml(content):
    with ZipFile(io.BytesIO(content)) as archive:
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")
        return {
            sheet.get("name"): ElementTree.fromstring(archive.read(f"xl/worksheets/sheet{number}.xml"))
            for number, sheet in enumerate(sheets, 1)
        }


def read_xml(content):
    """Each sheet's rows of cells, by its name."""
    with ZipFile(io.BytesIO(content)) as archive:
        styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {each.get("numFmtId"): each.get("formatCode") for each in styles.findall(".//{*}numFmt")}
    formats = [codes.get(style.get("numFmtId"), "") for style in styles.find("{*}cellXfs")]

    def cells(row):
        found = {ord(cell.get("r")[0]) - ord("A"): _xml_cell(cell, formats) for cell in row}
        return [found.get(column, Cell()) for column in range(max(found) + 1)]

    return {name: list(map(cells, xml.findall(".//{*}row"))) for name, xml in sheet_xml(content).items()}


def _xml_cell(cell, formats):
    assert cell.find("{*}f") is None, "A cell holds a formula."
    text, look = "".join(cell.itertext()), formats[int(cell.get("s", 0))]
    if cell.get("t") == "inlineStr":
        return Cell(re.sub("_x([0-9A-Fa-f]{4})_", lambda escape: chr(int(escape[1], 16)), text), look)
    if cell.get("t") == "b":
        return Cell(text == "1", look)
    return Cell(_DAY_ZERO + timedelta(days=float(text)) if "yyyy" in look else float(text), look)


def read_in_libreoffice(soffice, files, locale, folder):
    """By each file's stem, what `read_xml` gives."""
    (settings := folder / "profile/user/registrymodifications.xcu").parent.mkdir(parents=True)
    settings.write_text(_LOCALE_SETTING.format(locale))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", "fods", "--outdir", folder, *files]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return {file.stem: _read_fods(folder / f"{file.stem}.fods") for file in files}


def _read_fods(path):
    def repeated(parent, tag, count):
        """Leaves out the thousands of empty rows and cells that pad a sheet."""
        for element in parent.iter(_TABLE + tag):
            if (times := int(element.get(_TABLE + count, 1))) < 100:
                yield from [element] * times

    return {
        sheet.get(f"{_TABLE}name"): [
            cells
            for row in repeated(sheet, "table-row", "number-rows-repeated")
            for cells in [list(map(_fods_cell, repeated(row, "table-cell", "number-columns-repeated")))]
            if any(cell.look for cell in cells)
        ]
        for sheet in ElementTree.parse(path).iter(f"{_TABLE}table")
    }


def _fods_cell(cell):
    shown = "".join(text for paragraph in cell.findall("{*}p") for text in paragraph.itertext())
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "currency":
            return Cell(float(cell.get(f"{_OFFICE}value")), shown)
        case "boolean":
            return Cell(cell.get(f"{_OFFICE}boolean-value") == "true", shown)
        case "date":
            return Cell(datetime.fromisoformat(cell.get(f"{_OFFICE}date-value")).replace(tzinfo=UTC), shown)
    return Cell(shown or None, shown)

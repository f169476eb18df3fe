"""Writes a small xlsx file, by ECMA-376 and with nothing of the reader's."""

import zipfile
from datetime import datetime
from xml.sax.saxutils import escape, quoteattr

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


class Raw(str):
    """A cell's XML, from its attributes on. Style 2 shows five digits."""


def cell(place, value):
    if isinstance(value, Raw):
        return f'<c r="{place}" {value}</c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    if isinstance(value, bool):
        return f'<c r="{place}" t="b"><v>{int(value)}</v></c>'
    if isinstance(value, datetime):
        days = (value - datetime(1899, 12, 30)).total_seconds() / 86400
        return f'<c r="{place}" s="1"><v>{days}</v></c>'
    return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'


def relationships(kind, targets):
    links = "".join(
        f'<Relationship Id="r{number}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for number, target in enumerate(targets, 1)
    )
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{space}">{links}</Relationships>'


def write_workbook(path, sheets, hidden=(), merged=()):
    parts = [f"worksheets/sheet{number}.xml" for number in range(1, len(sheets) + 1)]
    listed = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{number}" r:id="r{number}" '
        f'state="{"hidden" if name in hidden else "visible"}"/>'
        for number, name in enumerate(sheets, 1)
    )
    merges = "".join(f'<mergeCell ref="{area}"/>' for area in merged)
    styles = f'<Relationship Id="s" Type="{OFFICE}/styles" Target="styles.xml"/></'
    links = relationships("worksheet", parts).replace("</", styles)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", relationships("officeDocument", ["xl/workbook.xml"]))
        book.writestr("xl/_rels/workbook.xml.rels", links)
        book.writestr(
            "xl/workbook.xml",
            f'<workbook {MAIN} xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        )
        book.writestr(
            "xl/styles.xml",
            f'<styleSheet {MAIN}><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>'
            '<cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs>'
            "</styleSheet>",
        )
        for part, rows in zip(parts, sheets.values(), strict=True):
            data = "".join(
                f'<row r="{number}">'
                + "".join(cell(f"{chr(65 + at)}{number}", value) for at, value in enumerate(row))
                + "</row>"
                for number, row in enumerate(rows, 1)
            )
            book.writestr(
                f"xl/{part}",
                f"<worksheet {MAIN}><sheetData>{data}</sheetData>"
                f"<mergeCells>{merges}</mergeCells></worksheet>",
            )
    return path

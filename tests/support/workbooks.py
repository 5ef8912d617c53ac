"""Small workbooks, written with no spreadsheet library."""

import io
import zipfile
from xml.sax.saxutils import escape

from depthdie.notation import column_name

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(merged=(), **sheets):
    """Each sheet is a list of rows, or a dict of them by their number."""

    def cell(column, row, value):
        start = f'<c r="{column_name(column)}{row}"'
        if value == "":
            return f'{start} s="0"/>'
        if str(value).startswith("="):
            return f"{start}><f>{value[1:]}</f><v/></c>"
        if isinstance(value, str) and not value.startswith("#N/A"):
            return f'{start} t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        kind = {str: "e", bool: "b"}.get(type(value), "n")
        return f'{start} t="{kind}"><v>{1 if value is True else value}</v></c>'

    def links(kind, targets):
        each = (
            f'<Relationship Id="{t}" Type="{OFFICE}/{kind}" Target="{t}.xml"/>' for t in targets
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    parts = {
        "_rels/.rels": links("officeDocument", ["xl/workbook"]),
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links("worksheet", sheets),
    }
    for name, rows in sheets.items():
        data = "".join(
            f'<row r="{n}">{"".join(cell(i, n, one) for i, one in enumerate(row, 1))}</row>'
            for n, row in (rows.items() if isinstance(rows, dict) else enumerate(rows, 1))
        )
        merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
        parts[f"xl/{name}.xml"] = (
            f"<worksheet><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
        )
    return zipped(parts)


def ods(**sheets):
    """A cell can be a value and its attributes, or None if a merge covers it. A row can be a count
    of empty rows."""

    def cell(value):
        value, more = value if isinstance(value, tuple) else (value, "")
        more = more and f" table:number-{more}"
        if value in (None, ""):
            return f"<table:{'covered-' * (value is None)}table-cell{more}/>"
        kind = {str: "string", bool: "boolean"}.get(type(value), "float")
        key = "value" if kind == "float" else f"{kind}-value"
        text = "true" if value is True else value
        return f'<table:table-cell{more} office:value-type="{kind}" office:{key}="{text}"/>'

    def row(cells):
        more = f' table:number-rows-repeated="{cells}"' * isinstance(cells, int)
        inner = "".join(map(cell, [""] if more else cells))
        return f"<table:table-row{more}>{inner}</table:table-row>"

    content = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})

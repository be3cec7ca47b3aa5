"""Files as LibreOffice saves them."""

from html import escape

from tests.tooling import toolchain

CSV_IN = "--infilter=CSV:44,34,76,1,,1033,false,true"  # The last flag detects dates, as Excel does.
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def resave(path, target, profile):
    """Open `path` and save it as `target`, in a folder of its own."""
    folder = path.parent / "saved"
    toolchain.run(
        toolchain.debian("soffice", "libreoffice-calc"),
        f"-env:UserInstallation={profile.as_uri()}",
        "--headless",
        *([CSV_IN] if path.suffix == ".csv" else []),
        *("--convert-to", target, "--outdir", folder, path),
    )
    return folder / f"{path.stem}.{target.partition(':')[0]}"


def room_data_sheets(folder, rooms, parameter, unit):
    """A workbook and a UTF-16 text file of (number, text, height), with a merged title.

    Numbers are stored as typed, so 101 is a number. Each height is a formula.
    """

    def cell(value, more=""):
        if isinstance(value, float):
            return f'<table:table-cell table:formula="of:={value}*2/2"/>'
        kind = f'"float" office:value="{value}"' if value.isdecimal() else '"string"'
        text = f"<text:p>{escape(value)}</text:p>"
        return f"<table:table-cell {more} office:value-type={kind}>{text}</table:table-cell>"

    header = ("Room No.", parameter.upper(), f"Limit offset [{unit}]", "Checked by")
    rows = [
        cell("Room data", 'table:number-columns-spanned="4"'),
        "<table:table-cell/>",
        *("".join(map(cell, row)) for row in (header, *((*room, "AB") for room in rooms))),
    ]
    spaces = " ".join(f'xmlns:{one}="{_ODF}:{one}:1.0"' for one in ("office", "table", "text"))
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    source = folder / "rooms.fods"
    source.write_text(
        f'<?xml version="1.0"?><office:document {spaces} xmlns:of="{_ODF}:of:1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body>'
        f'<office:spreadsheet><table:table table:name="Rooms">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document>",
        "utf-8",
    )
    targets = ("xlsx", "txt:Text - txt - csv (StarCalc):9,34,65535")
    return [resave(source, target, folder / "profile") for target in targets]

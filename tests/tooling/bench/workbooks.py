"""Writing and reading a workbook at the limit of a table, beside openpyxl in its fastest modes."""

import tempfile
import time
from pathlib import Path

import openpyxl

from revit_mcp_stdio.tools.core.spreadsheets.cells import MAX_ROWS
from revit_mcp_stdio.tools.core.spreadsheets.grid import read_grid
from revit_mcp_stdio.tools.toolsets.tables import xlsx_write
from tests.tooling.bench.measure import heading, medians, milliseconds, row, verdict

HEADERS = ["id", "type", "level", "Mark", "Length (mm)", "Comments"]


def _processor_seconds(work):
    def measure():
        started = time.process_time()
        work()
        return time.process_time() - started

    return measure


def run(_installs):
    rows = [
        [n, f"Wall type {n % 40}", f"Level {n % 12}", f"W-{n}", 1000 + n % 977 / 4, "Checked"]
        for n in range(MAX_ROWS)
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ours.xlsx")

        def write():
            with open(path, "wb") as file:
                xlsx_write.write(file, HEADERS, rows, plain=True)

        def peer_write():
            book = openpyxl.Workbook(write_only=True)
            sheet = book.create_sheet()
            for cells in (HEADERS, *rows):
                sheet.append(cells)
            book.save(Path(folder, "theirs.xlsx"))

        def read():
            assert len(read_grid(str(path)).rows) == len(rows)

        def peer_read():
            book = openpyxl.load_workbook(path, read_only=True, data_only=True)
            assert len(list(book.active.values)) == len(rows) + 1
            book.close()

        title = f"{len(rows):,} rows of {len(HEADERS)} cells, in processor time"
        heading(title, "Job", "Ours", f"openpyxl {openpyxl.__version__}", "Ratio", "Target")
        for job, pair in (("Write", (write, peer_write)), ("Read", (read, peer_read))):
            times = medians(3, dict(zip(("ours", "peer"), map(_processor_seconds, pair))))
            ratio = times["ours"] / times["peer"]
            row(job, *map(milliseconds, times.values()), f"{ratio:.2f}", verdict(ratio, 0.5))

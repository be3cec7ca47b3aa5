"""The scripts folder stays closed under its other names. Making links needs Linux."""

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.core.destinations import check_destination
from revit_mcp_stdio.tools.core.options import parse_options
from tests.support.commands import AtHome


class Links(AtHome):
    def test_links_into_and_out_of_the_folder(self):
        outside, inside = self.write("work/a.csv", ""), self.write("office/a.cs", "")
        (self.home / "alias").symlink_to(inside.parent)
        (self.home / "work/in.csv").symlink_to(inside)
        (self.home / "office/out.csv").symlink_to(outside)
        for folder in ("office", "alias"):
            options, _ = parse_options(["--scripts-dir", str(self.home / folder)], {})
            check_destination(options, str(outside))
            for name in ("office/b.csv", "alias/b.csv", "work/in.csv", "office/out.csv"):
                with self.subTest(folder=folder, name=name), self.assertRaises(ToolError):
                    check_destination(options, str(self.home / name))

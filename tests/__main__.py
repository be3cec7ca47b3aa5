"""Runs suites, such as `python -m tests quick hosted`, and ends with the count."""

import sys
import unittest

from tests import ROOT


def main(suites):
    found = [
        unittest.TestLoader().discover(str(ROOT / "tests" / suite), top_level_dir=str(ROOT))
        for suite in suites
    ]
    result = unittest.TextTestRunner(stream=sys.stdout).run(unittest.TestSuite(found))
    # A skipped test proves nothing, so it counts as a failure.
    faults = result.failures + result.errors + result.skipped
    failed = len({getattr(test, "test_case", test).id() for test, _ in faults})
    print(f"{max(result.testsRun - failed, 0)} passed, {failed} failed")
    return 1 if failed or not result.testsRun else 0


sys.exit(main(sys.argv[1:] or ["quick"]))

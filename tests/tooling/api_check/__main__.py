"""python -m tests.tooling.api_check [year ...] [file.cs ...]: files are compiled as one unit."""

import sys
from collections import defaultdict
from pathlib import Path

from tests.tooling.api_check import compiler, units
from tests.tooling.api_check.declarations import UNCHECKED


def main(arguments):
    years = [int(word) for word in arguments if word.isdigit()] or list(compiler.YEARS)
    if unknown := set(years) - set(compiler.YEARS):
        sys.exit(f"No signatures for Revit {min(unknown)}: choose from {list(compiler.YEARS)}.")
    files = {word: Path(word).read_text("utf-8") for word in arguments if not word.isdigit()}
    if files:
        jobs = [(year, files, units.symbols(year)) for year in years]
    else:
        jobs = list(units.everything(years))
    years_by_error = defaultdict(set)
    for job, errors in zip(jobs, compiler.compile_errors(jobs)):
        for error in errors:
            years_by_error[error].add(job[0])
    for error, failed in years_by_error.items():
        print(f"{error} {sorted(failed)}")
    if any(UNCHECKED in error for error in years_by_error):
        print(f"{UNCHECKED}: add the member to a file in tests/tooling/api_check/type_arguments/.")
    print(f"{len(jobs)} compilations for {years}: {len(years_by_error)} errors")
    return 1 if years_by_error else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

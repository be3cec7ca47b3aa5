"""Builds each Revit version's reference assembly, and compiles C# against it."""

import functools
import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.tooling import toolchain
from tests.tooling.api_check import declarations, stubs

HERE = Path(__file__).parent
YEARS = range(2020, 2027)
FIRST_ON_NET8 = 2025
STUB_VERSIONS = {year: "1.1" if year == 2025 else "1.0" for year in YEARS}
# A script sees only the assemblies that Revit has loaded, so keep to those that it always has.
FRAMEWORK = ["mscorlib", "System", "System.Core", "System.Xml"]


def _text(*paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _sdk():
    return next(toolchain.dotnet().glob("sdk/8.*"))


def _net8():
    return sorted(toolchain.dotnet().glob("packs/Microsoft.NETCore.App.Ref/*/ref/net8.0/*.dll"))


def _net48():
    def build(folder):
        folder.mkdir()
        toolchain.apt("download", "mono-devel", cwd=folder)
        package = next(folder.glob("*.deb"))
        toolchain.run("dpkg", "-x", package, folder / "unpacked")
        shutil.copytree(folder / "unpacked/usr/lib/mono/4.8-api", folder / "api")
        shutil.rmtree(folder / "unpacked")
        package.unlink()

    folder = toolchain.cached("net48", "mono-devel 4.8-api", build)
    return [folder / f"api/{name}.dll" for name in FRAMEWORK]


def _runtime(year):
    return _net8() if year >= FIRST_ON_NET8 else _net48()


def _newtonsoft(year):
    return (
        _sdk() / ("" if year >= FIRST_ON_NET8 else "TestHostNetFramework") / "Newtonsoft.Json.dll"
    )


@functools.cache
def _compiler():
    def build(folder):
        folder.mkdir()
        roslyn = _sdk() / "Roslyn/bincore"
        libraries = [roslyn / f"Microsoft.CodeAnalysis{part}.dll" for part in ("", ".CSharp")]
        for library in libraries:
            shutil.copy(library, folder)
        shutil.copy(roslyn / "csc.runtimeconfig.json", folder / "Compiler.runtimeconfig.json")
        references = [f"-r:{path}" for path in libraries + _net8()]
        output = f"-out:{folder}/Compiler.dll"
        toolchain.run(dotnet, roslyn / "csc.dll", output, *references, HERE / "Compiler.cs")

    dotnet = toolchain.dotnet() / "dotnet"
    folder = toolchain.cached("api-compiler", _text(HERE / "Compiler.cs"), build)
    return [dotnet, folder / "Compiler.dll"]


def _job(sources, references, symbols=(), output=None):
    return {"Sources": sources, "References": references, "Symbols": symbols, "Output": output}


def _run(jobs):
    """Each job's list of errors."""
    request = json.dumps(jobs, default=str).encode()
    done = subprocess.run(_compiler(), input=request, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def _stubs(year):
    package = f"pyrevit-stubs-{year % 100}=={STUB_VERSIONS[year]}"

    def build(folder):
        install = ["install", "--no-deps", "--no-compile", "--target", folder, package]
        toolchain.run(sys.executable, "-m", "pip", *install)

    return toolchain.cached("revit-stubs", package, build)


@functools.cache
def _revit_api(year):
    checked = _text(*sorted(HERE.glob("type_arguments/*.txt")))

    def build(folder):
        folder.mkdir()
        types = stubs.read(_stubs(year))
        source = declarations.Writer(types, declarations.read_type_arguments(checked)).source()
        (folder / "RevitAPI.cs").write_text(source, encoding="utf-8")
        job = _job(
            {f"{folder}/RevitAPI.cs": source}, _runtime(year), output=folder / "RevitAPI.dll"
        )
        if errors := _run([job])[0]:
            raise RuntimeError("\n".join(errors[:20]))

    recipe = checked + _text(HERE / "stubs.py", HERE / "declarations.py")
    return toolchain.cached(f"revit-api-{year}", recipe, build) / "RevitAPI.dll"


def compile_errors(units):
    """The errors of each unit, which is (year, {file name: source}, preprocessor symbols)."""
    references = {
        year: [*_runtime(year), _newtonsoft(year), _revit_api(year)]
        for year in {unit[0] for unit in units}
    }
    return _run([_job(sources, references[year], symbols) for year, sources, symbols in units])

"""Compile the script host with the SDK's own compiler; each assembly is cached by its sources."""

import json
import shutil
from pathlib import Path

from tests.tooling import toolchain

HERE = Path(__file__).parent
FRIENDS = ("RevitAPIUI", "ScriptHost")
IMPORTS = ("System", "System.Collections.Generic", "System.Linq")
RUNTIME = {
    "runtimeOptions": {
        "tfm": "net8.0",
        "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
        "configProperties": {
            "System.GC.Concurrent": False,
            "System.Globalization.Invariant": True,
            "System.Globalization.PredefinedCulturesOnly": False,
            "System.Runtime.TieredPGO": False,
        },
    }
}


def sdk():
    return max((toolchain.dotnet() / "sdk").glob("8.*"))


def _enums(user_interface):
    """C# for the enumerations in enums.txt that belong to RevitAPIUI, or to RevitAPI."""
    members = {}
    for line in (HERE / "enums.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("Autodesk."):
            current = members[line] = []
        elif not line.startswith("#"):
            current += line.split()
    source = []
    for full_name, pairs in members.items():
        if full_name.startswith("Autodesk.Revit.UI") == user_interface:
            namespace, _, name = full_name.rpartition(".")
            base = "long" if name.startswith("BuiltIn") else "int"
            body = ", ".join(pairs)
            source.append(f"namespace {namespace} {{ public enum {name} : {base} {{ {body} }} }}")
    return "\n".join(source)


def _assembly(name, folders, references, generated="", target="library"):
    """The path of assembly `name`, made from every .cs file under `folders`."""
    sources = sorted(path for folder in folders for path in (HERE / folder).rglob("*.cs"))
    header = [f"global using {namespace};" for namespace in IMPORTS]
    header.append('[assembly: System.Reflection.AssemblyVersion("25.0.0.0")]')
    for friend in FRIENDS:
        header.append(f'[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("{friend}")]')
    generated = "\n".join([*header, generated])
    texts = [path.read_text(encoding="utf-8") for path in [Path(__file__), *sources]]

    def build(folder):
        root = toolchain.dotnet()
        framework = max(root.glob("packs/Microsoft.NETCore.App.Ref/8.*/ref/net8.0"))
        folder.mkdir(parents=True)
        (folder / "Generated.cs").write_text(generated, encoding="utf-8")
        toolchain.run(
            root / "dotnet",
            sdk() / "Roslyn/bincore/csc.dll",
            *("-nologo", "-noconfig", "-nostdlib", "-optimize", "-warn:0"),
            f"-target:{target}",
            f"-out:{folder / name}.dll",
            *(f"-r:{path}" for path in [*framework.glob("*.dll"), *references]),
            folder / "Generated.cs",
            *sources,
        )
        if target == "exe":
            (folder / f"{name}.runtimeconfig.json").write_text(json.dumps(RUNTIME))
            for path in references:
                shutil.copy(path, folder)

    recipe = "\0".join([generated, *texts, *map(str, references)])
    return toolchain.cached(name, recipe, build) / f"{name}.dll"


def command():
    """The command line that starts the script host, built first if its sources changed."""
    api = _assembly("RevitAPI", ["api"], [], _enums(user_interface=False))
    api_ui = _assembly("RevitAPIUI", ["api_ui"], [api], _enums(user_interface=True))
    libraries = [
        sdk() / "Roslyn/bincore/Microsoft.CodeAnalysis.dll",
        sdk() / "Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll",
        sdk() / "Newtonsoft.Json.dll",
    ]
    host = _assembly("ScriptHost", ["addin", "models"], [api, api_ui, *libraries], target="exe")
    return [str(toolchain.dotnet() / "dotnet"), str(host)]

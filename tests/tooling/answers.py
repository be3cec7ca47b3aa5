"""`make answers`: runs each call that the manual shows, and writes its answer under it.

docs/architecture.md says how to add an example.
"""

import json
import re
import shutil
import tempfile
from pathlib import Path

from tests import ROOT
from tests.hosted.harness import ScriptHost
from tests.support.client import Client

PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if "```json call" in page.read_text("utf-8")
]
CUT = "…"
WIDTH = 84
FOLDER = "C:\\Work\\"
# These differ from run to run.
UNSTABLE = {"handle", "confirmToken", "contextToken", "elapsedMs"}
# A block whose introduction names a file, such as "Save this as `rooms.csv`:".
FILES = re.compile(r"`(\w+\.csv?)`[^`\n]*:\n\n```\w+\n([^`]*)```")
PARTS = re.compile(
    r"^(?P<heading>## )"
    r"|^```json call(?P<extras>.*)\n(?P<call>[^`]*)```"
    r"(?:\n\n```\w+ answer\n(?P<shown>(?s:.*?))^```)?",
    re.MULTILINE,
)


def cut_like(shown, real):
    """`real`, without the parts for which `shown` has an ellipsis."""
    if isinstance(shown, str) and shown.endswith(CUT):
        return shown if str(real).startswith(shown[:-1]) else real
    if isinstance(real, dict):
        shown = _if_a(dict, shown)
        keys = [key for key in real if key in shown or CUT not in shown]
        kept = {
            key: CUT if key in UNSTABLE else cut_like(shown.get(key), real[key]) for key in keys
        }
        return kept if len(kept) == len(real) else {**kept, CUT: ...}
    if isinstance(real, list):
        shown = _if_a(list, shown)
        count = shown.index(...) if ... in shown else len(real)
        kept = [cut_like(*pair) for pair in zip(shown + [None] * count, real[:count])]
        return kept if len(kept) == len(real) else [*kept, ...]
    return real


def _if_a(kind, value):
    return value if isinstance(value, kind) else kind()


def parse(text):
    """JSON in which an object or a list may end with a bare ellipsis."""
    text = re.sub(rf"{CUT}(?=}})", f'"{CUT}": NaN', re.sub(rf"{CUT}(?=])", "NaN", text))
    return json.loads(text.strip() or "null", parse_constant=lambda _: ...)


def render(value, label="", depth=0):
    """Filled lines, on which an ellipsis stays beside what it follows."""
    if isinstance(value, dict):
        parts = [render(item, f"{render(key)}: ", depth + 1) for key, item in value.items()]
    elif isinstance(value, list):
        parts = [render(item, "", depth + 1) for item in value]
    else:
        return CUT if value is ... else label + json.dumps(value, ensure_ascii=False)
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    is_table = opening == "[" and len(value) > 1 and isinstance(value[0], (dict, list))
    lines = [label + opening] if is_table else [label + opening + "".join(parts[:1])]
    for part in parts[not is_table :]:
        joined = f"{lines[-1]}, {part}"
        if part == CUT or (len(joined) + depth <= WIDTH and "\n" not in joined and not is_table):
            lines[-1] = joined
        else:
            lines[-1] += "" if lines == [label + opening] else ","
            lines.append(" " * (depth + 1) + part)
    return "\n".join(lines) + closing


class Replay:
    """One page. Each section starts from the sample model, and files last for the whole page."""

    def __init__(self, host, client, folder):
        self.host, self.client = host, client
        self.written = f"{folder}/"
        self.is_new_section = True
        self.previous = None

    def __call__(self, part):
        if part["heading"]:
            self.is_new_section = True
            return part[0]
        return f"```json call{part['extras']}\n{part['call']}```\n\n{self._answer(part)}"

    def _answer(self, part):
        if self.is_new_section:
            self.host.reset(extras=part["extras"].split())
            self.is_new_section = False
        folder = json.dumps(FOLDER)[1:-1]
        call = json.loads(part["call"].replace(folder, self.written))
        arguments = call.get("arguments", {})
        for key in UNSTABLE & arguments.keys():
            arguments[key] = re.search(rf'"{key}":"(.*?)"', self.previous.text)[1]
        self.previous = self.client.call(call["name"], arguments)
        text = self.previous.text.replace(self.written, folder)
        # A rewrite must not turn an example into a failure unnoticed.
        is_meant_to_fail = "errorCode" in (part["shown"] or "")
        assert is_meant_to_fail or not self.previous.is_error, f"{part['call']}{text}"
        if not text.startswith("{"):
            return f"```text answer\n{text}\n```"
        answer = render(cut_like(parse(part["shown"] or ""), json.loads(text)))
        return f"```json answer\n{answer}\n```"


def with_answers(text, host):
    """A page's text, with today's answer under each call."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scripts = folder / "scripts"
        scripts.mkdir()
        shutil.copy(ROOT / "docs/example-standard.csv", folder)
        (folder / "Tower.rvt").write_text(json.dumps({"Central": str(folder / "Tower.rvt")}))
        for file, content in FILES.findall(text):
            ((scripts if file.endswith(".cs") else folder) / file).write_text(content, "utf-8")
        with Client("--port", host.port, "--scripts-dir", scripts) as client:
            return PARTS.sub(Replay(host, client, folder), text)


if __name__ == "__main__":
    with ScriptHost() as script_host:
        for page in PAGES:
            page.write_bytes(with_answers(page.read_text("utf-8"), script_host).encode())

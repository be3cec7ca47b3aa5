"""A stand-in for the RevitAiTools add-in, an MCP server over HTTP with a large catalogue.

What its maker does not document can be switched, so that each reading is tested.
"""

import json
import uuid

from tests.support.loopback_http import LoopbackHttp

PAGE = 500
CATALOGUE_TOOLS = ("capability_search_methods", "capability_get_method_info")


def _tool(name, category, description, required=(), **properties):
    schema = {"type": "object", "properties": {key: {"type": t} for key, t in properties.items()}}
    schema["required"] = list(required)
    return {"name": name, "category": category, "description": description, "inputSchema": schema}


TOOLS = [
    _tool("capability_search_methods", "Capability", "Search", ["keyword"], keyword="string"),
    _tool("capability_get_method_info", "Capability", "Describe", ["method"], method="string"),
    _tool("get_document_info", "Document", "Facts about the active document"),
    _tool("get_walls", "Wall", "The walls of a level", filter="string", levelId="integer"),
    _tool("get_or_create_sheet", "Sheet", "A sheet, made if it is missing", number="string"),
    {**_tool("count_doors", "Door", "How many doors"), "annotations": {"readOnlyHint": True}},
    _tool("create_level", "Level", "Add a storey, in millimetres", elevation="number"),
    _tool("delete_elements", "Element", "Delete elements", elementIds="array", dryRun="boolean"),
    _tool("code_runner_execute", "Code", "Run C#", code="string"),
    *(_tool(f"tool_{n}", f"Group {n % 39}", f"Generated tool {n}") for n in range(1391)),
]


class HttpStandIn:
    """`placement` is "text", "structuredContent" or "bare"; `tamper` as on the job stand-in."""

    def __init__(self):
        self.token = "stand-in/token+" + uuid.uuid4().hex
        self.reset()
        self.server = LoopbackHttp(lambda request: self.tamper(request, self._answer(request)))
        self.url = f"{self.server.url}/mcp"

    def reset(self):
        self.pascal_case = False
        self.placement = "text"
        self.lists_everything = True
        self.session = None
        self.envelopes = {}
        self.calls = []
        self.tamper = lambda request, answer: answer

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.close()

    def _answer(self, request):
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            return 401, {"error": f"Bad token {request.headers.get('Authorization')}"}, {}
        message = json.loads(request.body)
        method, params = message["method"], message.get("params", {})
        if method == "initialize":
            info = {"name": "revitCopilot-mcp", "version": "9.9"}
            result = {"protocolVersion": "2025-03-26", "serverInfo": info}
        elif request.headers.get("Mcp-Session-Id") != self.session:
            return 404, b"", {}
        elif "id" not in message:
            return 202, b"", {}
        elif method == "tools/list":
            result = self._page(int(params.get("cursor", 0)))
        else:
            result = self._wrapped(self._call(params["name"], params["arguments"]))
        headers = {"Mcp-Session-Id": self.session} if self.session else {}
        return 200, {"jsonrpc": "2.0", "id": message["id"], "result": result}, headers

    def _page(self, start):
        listed = TOOLS if self.lists_everything else TOOLS[: len(CATALOGUE_TOOLS)]
        more = {"nextCursor": str(start + PAGE)} if start + PAGE < len(listed) else {}
        return {"tools": listed[start : start + PAGE], **more}

    def _call(self, name, arguments):
        self.calls.append((name, arguments))
        by_name = {tool["name"]: tool for tool in TOOLS}
        if name not in by_name or arguments.get("method", name) not in by_name:
            return {"error": "No such method", "errorCode": "NOT_FOUND"}
        for key in arguments.keys() - by_name[name]["inputSchema"]["properties"].keys():
            return {"error": f"Unknown argument {key}", "errorCode": "INVALID_ARGUMENT"}
        if name == "capability_search_methods":
            return {"data": [tool for tool in TOOLS if arguments["keyword"] in tool["name"]]}
        if name == "capability_get_method_info":
            return {"data": {**by_name[arguments["method"]], "tier": 1, "status": "active"}}
        data = {"title": "Sample"} if name == "get_document_info" else {"ran": name}
        return self.envelopes.get(name, {"data": data})

    def _wrapped(self, envelope):
        if self.pascal_case:
            members = {key[0].upper() + key[1:]: value for key, value in envelope.items()}
            envelope = {"Data": None, "IsSuccess": "error" not in envelope, **members}
        if self.placement == "text":
            return {"content": [{"type": "text", "text": json.dumps(envelope)}]}
        return envelope if self.placement == "bare" else {"structuredContent": envelope}

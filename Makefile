PYTHON ?= python3
# The interpreter with the development packages, installed on first use.
DEV = $(PYTHON) -m tests.tooling.toolchain
PORT ?= 8080
# Outside data for `make field` and `make bench`. docs/architecture.md says where it comes from.
DATA ?= ../shared

.PHONY: demo test check field stress lint generate answers picture bench dist script-host

demo:
	@$(PYTHON) -m tests.demo

test:
	$(PYTHON) -m tests

check: lint
	$(DEV) -m tests hosted checks stress

field:
	@test -d "$(DATA)/models" -a -d "$(DATA)/mcp-schema" || { echo "make field DATA=FOLDER needs models/ and mcp-schema/ in that folder: see docs/architecture.md."; exit 2; }
	REVIT_MCP_FIELD_DATA="$(abspath $(DATA))" $(DEV) -m tests field

stress:
	STRESS=full $(DEV) -m tests stress

lint:
	$(PYTHON) -m tests.tooling.lint

generate:
	$(PYTHON) -m tests.tooling.generate

answers:
	$(PYTHON) -m tests.tooling.answers

picture:
	$(PYTHON) -m tests.tooling.report_picture

bench:
	REVIT_MCP_FIELD_DATA="$(abspath $(DATA))" $(DEV) -m tests.tooling.bench $(if $(PEER),--peer "$(PEER)") $(ARGS)

dist:
	$(PYTHON) -m tests.tooling.dist

script-host:
	@$(PYTHON) -m tests.standins.script_host --port $(PORT) $(ARGS)

PYTHON ?= python3
# The interpreter with the development packages, installed on first use.
DEV = $(PYTHON) -m tests.toolchain
PORT ?= 8080

.PHONY: demo test check stress lint generate bench dist script-host

demo:
	@$(PYTHON) -m tests.demo

test:
	$(PYTHON) -m tests

check: lint
	$(DEV) -m tests hosted checks stress

stress:
	STRESS=full $(DEV) -m tests stress

lint:
	$(PYTHON) -m tests.lint

generate:
	$(PYTHON) -m tests.generate

bench:
	$(DEV) -m tests.bench $(if $(PEER),--peer "$(PEER)") $(ARGS)

dist:
	$(PYTHON) -m tests.dist

script-host:
	@$(PYTHON) -m tests.script_host --port $(PORT) $(ARGS)

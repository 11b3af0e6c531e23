PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
ENSEMBLE := .venv/ensemble
ONNX_REFERENCE := build/onnx-reference/ready
SAMPLES := tests/samples
export TEST_SERVERS ?= .servers
unexport PYTHONDONTWRITEBYTECODE

# $(call need,TEST,WHAT,DEBIAN PACKAGES)
need = @$(1) >/dev/null 2>&1 || { echo "This needs $(2). Install it with: sudo apt-get install $(3)" >&2; exit 1; }

.PHONY: demo serve test pytest-service pytest-others lint bench lock ensemble system-packages servers test-servers plugins test-moodle test-ojs

demo: $(READY)
	@$(BIN)/retold check $(SAMPLES)/class --against $(SAMPLES)/sources --template $(SAMPLES)/prompt.txt --out retold-report

serve: $(READY)
	$(BIN)/retold serve

test: system-packages test-servers ensemble
	$(BIN)/retold model export
	@# The service's tests mostly wait, so they run beside the others.
	$(MAKE) --jobs=2 --keep-going --output-sync=target pytest-service pytest-others

pytest-service:
	$(BIN)/pytest tests/service --durations=10

pytest-others:
	$(BIN)/pytest --ignore=tests/service --durations=10

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	git ls-files -z '*.php' | xargs -0 -r -n 1 php -l

# PAPERS is a folder and THESIS a file. Without them, the small samples stand in.
bench: system-packages $(READY) $(ONNX_REFERENCE)
	$(BIN)/retold model export
	$(BIN)/python -m tests.benchmarks.papers $(PAPERS) $(THESIS)
	for part in encoder commands formats pages service classes; do $(BIN)/python -m tests.benchmarks.$$part || exit 1; done

# sentence-transformers' own ONNX back end needs an older transformers than Retold does.
$(ONNX_REFERENCE):
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --no-compile $$(grep '^torch==' requirements.lock) 'sentence-transformers[onnx]==5.7.0' \
	  transformers==4.57.6 huggingface-hub==0.36.2 optimum-onnx==0.1.0
	@touch $@

plugins:
	@$(PYTHON) plugin_client/pack.py dist

test-moodle: system-packages plugins $(READY)
	$(BIN)/retold model export
	$(BIN)/pytest tests/moodle

test-ojs: system-packages plugins $(READY)
	$(BIN)/retold model export
	$(BIN)/pytest tests/ojs

ensemble: $(ENSEMBLE)
	$(call need,test -f "$${WNSEARCHDIR:-/usr/share/wordnet}/index.noun",WordNet,wordnet-base)

# The servers that the service's tests start.
servers:
	@command -v micromamba >/dev/null || { echo "This needs micromamba: https://mamba.readthedocs.io" >&2; exit 1; }
	test -x $(TEST_SERVERS)/bin/valkey-server || micromamba create --yes --quiet --prefix $(abspath $(TEST_SERVERS)) \
		--channel conda-forge postgresql=18 pgvector=0.8 valkey-server=9

test-servers:
	@test -x $(TEST_SERVERS)/bin/postgres -a -x $(TEST_SERVERS)/bin/valkey-server || \
		{ echo "This needs PostgreSQL, pgvector and Valkey. Install them with: make servers" >&2; exit 1; }

system-packages:
	$(call need,command -v tesseract,Tesseract,tesseract-ocr)
	$(call need,{ command -v chromium || command -v chromium-browser || command -v google-chrome; },Chromium,chromium)

$(BIN)/pip:
	$(call need,$(PYTHON) -c 'import ensurepip; import tomllib',Python 3.11 or later with venv,python3-venv)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet 'pip>=25.1'

$(READY): pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing into .venv. This takes a few minutes, once."
	$(BIN)/pip install --quiet --no-compile --constraint requirements.lock --editable . --group dev
	@# Without bytecode every start takes a second longer. The export's and the linters' large packages can do without.
	$(BIN)/python -m compileall -qq -j 0 -x '/(torch\w*|transformers|sympy|scipy|mypyc?|tests)/' python .venv/lib || true
	@touch $@

# spaCy's parser is not on PyPI. conda-forge has it, and so has spaCy's own downloader.
$(ENSEMBLE): $(READY)
	$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[ensemble]'
	if command -v micromamba >/dev/null; then \
	  rm -rf .venv/parser && \
	  micromamba create --quiet --yes --no-deps --prefix $(CURDIR)/.venv/parser -c conda-forge 'spacy-model-en_core_web_sm=3.8' && \
	  cp -R .venv/parser/en_core_web_sm* .venv/lib/python3*/site-packages/; \
	else $(BIN)/python -m spacy download en_core_web_sm; fi
	@touch $@

# Pins what .venv holds. To move a pin, install the new version there first.
lock:
	$(BIN)/pip freeze --exclude-editable --exclude en_core_web_sm | sed 's/+cpu$$//' > requirements.lock

PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000
PYTEST_ARGS ?=
BENCH ?=
ARGS ?=

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run install test bench lint format messages pins

run: install
	exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

install: .venv/.installed

test: .venv/.installed-dev
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder $(PYTEST_ARGS)

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(BENCH) $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Needs GNU gettext. Running the site does not, because the compiled catalogue is committed.
messages: install
	$(BIN)/python manage.py makemessages --locale ko --no-location --no-obsolete --no-wrap --ignore tests --ignore build
	sed -i.bak '/^"POT-Creation-Date:/d' locale/ko/LC_MESSAGES/django.po
	rm locale/ko/LC_MESSAGES/django.po.bak
	msgfmt --check-format --statistics -o locale/ko/LC_MESSAGES/django.mo locale/ko/LC_MESSAGES/django.po

# Needs uv. Keeps the present versions where pyproject.toml still allows them, and fails if one needs a compiler.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins"
PLATFORMS := $(foreach cpu,x86_64 aarch64,$(cpu)-apple-darwin $(cpu)-pc-windows-msvc $(cpu)-unknown-linux-gnu)
pins:
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra dev --constraint requirements.txt --output-file requirements-dev.txt
	for platform in $(PLATFORMS); do \
		uv pip compile requirements.txt --quiet --python-version 3.11 --python-platform $$platform --only-binary :all: > /dev/null || exit; \
	done

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or newer is needed: set PYTHON=..." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.installed: requirements.txt | $(BIN)/python
	$(PIP) --requirement $<
	@touch $@

.venv/.installed-dev: requirements-dev.txt | $(BIN)/python
	$(PIP) --requirement $<
	@touch $@

# Each target does all of its own set-up. It needs Python 3.11 or later and a C compiler.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := pytest -q --numprocesses auto --dist worksteal
TRIAL := build/sdist-test
KERNEL := setup.py tools/joining.py $(shell find src/carom/_kernel -name '*.py' -o -name '*.pxd')

.PHONY: demo test web web-test web-runtime wheels wheel-test sdist-test soak fuzz sanitize annotate lint bench docs pictures build clean

demo: build
	$(BIN)/carom play

test: build
	$(BIN)/$(PYTEST) $(TESTS)

# Needs Linux and micromamba, but no compiler. ONLY= names targets: linux, linux-arm, windows or macos.
wheels:
	$(PYTHON) -m tools.wheels $(ONLY)

# Tries those wheels here, under QEMU and under Wine.
wheel-test: wheels
	$(PYTHON) -m tools.wheels.trials $(ONLY)

# Installing from source: the sdist, this machine's compiler, a clean environment, and the sdist's own tests.
sdist-test:
	rm -rf $(TRIAL)
	$(PYTHON) -m venv $(TRIAL)/venv
	$(TRIAL)/venv/bin/pip install --quiet build
	$(TRIAL)/venv/bin/python -m build --outdir $(TRIAL)
	$(TRIAL)/venv/bin/pip install --quiet --no-compile "$$(ls $(TRIAL)/*.whl)[games,dev]" pyinstaller $(WITH)
	tar -xzf $(TRIAL)/*.tar.gz -C $(TRIAL)
	cd $(TRIAL)/carom-*/ && env -u PYTHONPATH ../venv/bin/$(PYTEST) $(TESTS)

# The browser's runtime, as a wheel in dist/ and in .venv, and the games as a site. Needs Linux and micromamba.
web: web-runtime
	$(BIN)/carom web --out dist/site

web-runtime: build
	$(BIN)/python -m tools.web
	$(BIN)/pip install --quiet --no-index --force-reinstall dist/carom_web-*.whl

# Needs chromium and chromedriver.
web-test: web-runtime
	$(BIN)/python -m pytest -q tests/browser $(TESTS)

soak: build
	$(BIN)/python tests/soak.py $(SOAK)

fuzz: build
	$(BIN)/python tests/fuzz.py $(FUZZ)

# Needs gcc on Linux. Python itself is not built with the sanitizers, so their libraries are loaded first.
sanitize: .venv/installed
	mkdir -p build/sanitize
	rm -rf build/sanitize/src
	tar -c --exclude='*.so' src tools setup.py pyproject.toml README.md LICENSE | tar -x -C build/sanitize
	cd build/sanitize && CC=gcc CAROM_SANITIZE=address,undefined,float-cast-overflow $(abspath $(BIN))/python setup.py --quiet build_ext --inplace
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libubsan.so)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1 \
	CAROM_AVX2=0 PYTHONMALLOC=malloc PYTHONPATH=$(abspath build/sanitize/src) $(BIN)/pytest -q --capture=sys $(TESTS)

# Cython's page of where the kernel calls Python, with the C that each line becomes.
annotate: .venv/installed
	CAROM_ANNOTATE=1 $(BIN)/python setup.py --quiet build_ext --inplace --force
	@echo "Open build/kernel/plain.html"

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m mypy.stubtest --ignore-missing-stub carom._kernel.plain carom._kernel.processor carom._kernel.contours carom._kernel.maths

bench: .venv/peers build
	$(BIN)/python -m benchmarks $(ONLY)

docs: build
	$(BIN)/mkdocs build --strict

pictures: build
	$(BIN)/python docs/pictures/make.py

# A second make, so that it sees the stamp that installing leaves and does not compile twice.
build: .venv/installed
	@$(MAKE) --no-print-directory --silent .venv/kernel

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet "setuptools>=77" "Cython>=3.1"
	$(BIN)/pip install --quiet --no-build-isolation --editable ".[games,dev]"
	touch $@ .venv/kernel

# A stale extension silently wins over its edited source, so everything depends on this.
.venv/kernel: $(KERNEL)
	$(BIN)/python setup.py --quiet build_ext --inplace --force
	touch $@

.venv/peers: .venv/installed
	$(BIN)/pip install --quiet --no-build-isolation --editable ".[peers]"
	touch $@

clean:
	rm -rf .venv build dist src/*.egg-info src/carom/_kernel/*.so

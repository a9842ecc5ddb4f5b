# Each target sets up .venv first. TensorFlow and LiteRT have no build for Python 3.15 yet.
PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
# Compiling only the modules that get imported is quicker than having pip compile them all.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test examples lint lock

demo: .venv/.base
	rm -rf runs/demo && mkdir -p runs/demo
	$(BIN)/python -m tfs2s.toy > runs/demo/pairs.tsv
	$(BIN)/tfs2s train --train runs/demo/pairs.tsv --out runs/demo/model \
		--set model.units=64 training.epochs=8
	$(BIN)/tfs2s export runs/demo/model --format tflite --out runs/demo/toy.tflite
	$(BIN)/tfs2s translate runs/demo/toy.tflite "The small cat sees the red house."
	$(BIN)/tfs2s translate zh-en "我喜欢看电影。"
	$(BIN)/tfs2s translate en-zh "What is your name?"

test: lint
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder tests --ignore tests/manual

examples: .venv/.dev
	$(BIN)/pytest -n 2 --dist worksteal --nbmake --nbmake-timeout 600 notebooks tests/manual

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins whatever the newest releases are that pyproject.toml allows.
lock:
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/pip install --quiet ".[dev]"
	build/lock/bin/pip list --format freeze --exclude tfs2s --exclude pip > requirements.lock

.venv/.base: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint requirements.lock --editable ".[train]"
	touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --no-compile --constraint requirements.lock --editable ".[dev]"
	touch $@

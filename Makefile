# Short names for CMake's commands.

BUILD ?= build
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
prefix ?= /usr/local
PREFIX ?= $(prefix)
FUZZ_SECONDS ?= 600
READERS ?= gltf 3mf obj ply stl off xyz pcd las splat cad zip picture
TEXTURED ?= ../shared/looks/models/WaterBottle/WaterBottle.gltf
CAD_MODEL ?= ../shared/models/step/as1-oc-214.stp
UPRIGHT ?= ../shared/upright
# Debian's numpy is for Debian's own Python.
PYTHON ?= /usr/bin/python3
# One that has trimesh, pyrender or PyVista also runs what needs them.
TEST_PYTHON ?= $(PYTHON)
TRAINING_ARGUMENTS = $(abspath $(BUILD))/training/libtraining_bridge.so $(UPRIGHT)
PYTHON_FOLDERS = training bindings/python tests/python examples/python bench/python
WEB_FILES = '*.ts' '*.js' '*.mjs' '*.html'
JS_SOURCES = $(shell find include src/camera bindings/js -type f ! -path '*/dist/*' ! -path '*/generated/*')
PACKAGE_BUILD ?= $(BUILD)/package
PACKAGE_FLAGS = -DCMAKE_INSTALL_PREFIX=/usr $(HARDENING) $(CMAKE_FLAGS)
HARDENING = $(foreach language,C CXX,'-DCMAKE_$(language)_FLAGS=-D_FORTIFY_SOURCE=2 -fstack-protector-strong') \
	$(foreach kind,EXE SHARED,-DCMAKE_$(kind)_LINKER_FLAGS=-Wl,-z,relro,-z,now)
MAKEFLAGS += --no-print-directory

.PHONY: all demo cad install package npm web wheel test test-js test-python test-all sanitize sanitize-threads fuzz lint format bench bridge weights clean

all:
	cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build $(BUILD) --parallel $(JOBS)

demo:
	@scripts/install-packages build
	@$(MAKE) all
	$(BUILD)/examples/sample_model > $(BUILD)/gyroscope.ply
	$(BUILD)/bin/pivotry render $(BUILD)/gyroscope.ply -o $(BUILD)/demo.png
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $(BUILD)/bin/pivotry $(BUILD)/gyroscope.ply; \
	else echo "Wrote $(BUILD)/demo.png. There is no display to open the window on."; fi

cad:
	@scripts/install-packages build cad
	@$(MAKE) all

install:
	@$(MAKE) all CMAKE_FLAGS="'-DCMAKE_INSTALL_PREFIX=$(patsubst ~/%,$(HOME)/%,$(PREFIX))' $(CMAKE_FLAGS)"
	DESTDIR="$(DESTDIR)" cmake --install $(BUILD)

package:
	@scripts/install-packages build cad package
	@$(MAKE) all BUILD=$(PACKAGE_BUILD) CMAKE_FLAGS="$(PACKAGE_FLAGS)"
	rm -f $(BUILD)/*.deb
	cd $(PACKAGE_BUILD) && umask 022 && cpack -B $(abspath $(BUILD))

npm:
	@scripts/install-packages wasm node
	@$(MAKE) bindings/js/dist
	mkdir -p $(BUILD) && rm -f $(BUILD)/pivotry-*.tgz
	npm pack --silent --ignore-scripts --pack-destination $(BUILD)

bindings/js/dist: node_modules $(JS_SOURCES)
	npm run --silent prepare || { rm -rf $@; exit 1; }

web: npm
	node bindings/js/tools/page.mjs $(BUILD)/web
	@echo "Open $(BUILD)/web/index.html in a browser."

test-js: web
	@scripts/install-packages browser
	PAGE=$(BUILD)/web/index.html node --test --test-concurrency=$(JOBS) --test-reporter=spec tests/js/*.test.mjs

wheel:
	@scripts/install-packages build wheel
	@$(MAKE) all
	rm -f $(BUILD)/pivotry-*.whl
	$(PYTHON) -B bindings/python/tools/build_wheel.py $(BUILD) $(BUILD)

# The wheel, installed where any Python can import it.
$(BUILD)/python: wheel
	rm -rf $@ && $(PYTHON) -m pip install --quiet --no-index --no-deps --root-user-action=ignore --target $@ $(BUILD)/pivotry-*.whl

test-python: $(BUILD)/python
	@scripts/install-packages python
	PYTHONPATH=$(abspath $<) $(TEST_PYTHON) -B -m pytest --quiet

test:
	@scripts/install-packages build test
	@$(MAKE) all CMAKE_FLAGS="-DPIVOTRY_TESTS=ON $(CMAKE_FLAGS)"
	cd $(BUILD) && ctest --output-on-failure --parallel $(JOBS) $(CTEST_FLAGS)
	@scripts/warn-of-skipped-models $(BUILD)

# It tests the very programs that it packages, in a build of their own.
test-all: ALL = $(BUILD)/all
test-all:
	@scripts/install-packages build cad test package wasm node browser wheel python shipping
	@$(MAKE) test BUILD=$(ALL) CMAKE_FLAGS="$(PACKAGE_FLAGS)"
	@$(MAKE) package test-js test-python BUILD=$(ALL) PACKAGE_BUILD=$(ALL)
	for check in api single-header platforms npm-package wheel packages several-hosts outside-projects; do \
		echo "== $$check"; tests/shipping/$$check $(abspath $(ALL)) || exit 1; done

node_modules: package-lock.json
	npm ci --silent --ignore-scripts --no-audit --no-fund

sanitize:
	@$(MAKE) test BUILD=$(BUILD)/sanitize CMAKE_FLAGS="-DCMAKE_BUILD_TYPE=None \
		-DCMAKE_C_FLAGS=-O1 -DCMAKE_CXX_FLAGS=-O1 \
		-DPIVOTRY_SANITIZE=address,undefined,float-cast-overflow"

# ThreadSanitizer cannot cope with every random layout of the address space, so setarch turns that off.
sanitize-threads:
	@scripts/install-packages build test
	cmake -S . -B $(BUILD)/threads --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 \
		-DCMAKE_CXX_FLAGS=-O1 -DPIVOTRY_TESTS=ON -DPIVOTRY_SANITIZE=thread
	setarch -R cmake --build $(BUILD)/threads --parallel $(JOBS) --target threaded_tests
	cd $(BUILD)/threads && setarch -R ctest --output-on-failure --no-tests=error --parallel $(JOBS) -L threads

fuzz:
	@scripts/install-packages build fuzz
	cmake -S . -B $(BUILD)/fuzz --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
		-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 -DCMAKE_CXX_FLAGS=-O1 -DPIVOTRY_FUZZ=ON \
		-DPIVOTRY_SANITIZE=address,undefined,fuzzer-no-link
	cmake --build $(BUILD)/fuzz --parallel $(JOBS) --target fuzzers
	printf '%s\n' $(READERS) | xargs -P $(JOBS) -I READER \
		fuzz/run $(BUILD)/fuzz/fuzz READER -max_total_time=$(FUZZ_SECONDS) $(FUZZ_FLAGS)

lint:
	@scripts/install-packages build cad test lint wasm node
	@$(MAKE) bindings/js/dist
	scripts/lint

format:
	git ls-files -z --cached --others --exclude-standard '*.c' '*.h' '*.cpp' | xargs -0 clang-format -i
	if command -v black >/dev/null; then black --quiet $(PYTHON_FOLDERS); fi
	if [ -d node_modules ]; then git ls-files -z --cached --others --exclude-standard $(WEB_FILES) | \
		xargs -0 npx prettier --log-level warn --write; fi

bench:
	@scripts/install-packages build test bench
	@$(MAKE) all CMAKE_FLAGS="-DPIVOTRY_TESTS=ON $(CMAKE_FLAGS)"
	@cmake --build $(BUILD) --parallel $(JOBS) --target bench
	@dpkg-query --show f3d assimp-utils libcgal-dev admesh 2>/dev/null || true
	@cd $(BUILD)/bench && TEXTURED=$(abspath $(TEXTURED)) CAD_MODEL=$(abspath $(CAD_MODEL)) xvfb-run --auto-servernum --server-args='-screen 0 1280x800x24 -fbdir . -noreset' ./bench $(SECTIONS)
ifneq ($(filter javascript,$(or $(SECTIONS),javascript)),)
	@scripts/install-packages browser
	@$(MAKE) npm >/dev/null && node bench/js/main.mjs
endif
ifneq ($(filter python,$(or $(SECTIONS),python)),)
	@scripts/install-packages python
	@$(MAKE) $(BUILD)/python >/dev/null && PYTHONPATH=$(BUILD)/python $(TEST_PYTHON) -B bench/python/frames.py
endif
ifneq ($(filter upright,$(or $(SECTIONS),upright)),)
	@if [ -d $(UPRIGHT) ]; then $(MAKE) bridge && $(PYTHON) -B training/cross_validate.py $(TRAINING_ARGUMENTS); \
	else echo "Skipped upright: UPRIGHT names no folder of labelled meshes."; fi
endif

bridge:
	@scripts/install-packages build test training
	@$(MAKE) all CMAKE_FLAGS="-DPIVOTRY_TESTS=ON $(CMAKE_FLAGS)"
	@cmake --build $(BUILD) --parallel $(JOBS) --target training_bridge

weights: bridge
	$(PYTHON) -B training/make_weights.py $(TRAINING_ARGUMENTS) src/camera/shape/weights.h

clean:
	rm -rf $(BUILD) node_modules bindings/js/dist bindings/js/src/generated

# A thin front for CMake. INSTALL=no keeps any target from installing packages.
BUILD ?= build
JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 120
CORES ?= step f e
export NIOS2_GNU ?= $(HOME)/.cache/nios2-gnu
MAKEFLAGS += --no-print-directory

BUILD_PACKAGES := g++ cmake ninja-build pkg-config verilator libsystemc-dev catch2 libcli11-dev \
  libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libelf-dev libdw-dev libpng-dev zlib1g-dev
# Node may have come from elsewhere, and Debian's npm would then conflict with it.
unless_present = $(if $(shell command -v $(1)),,$(2))
PAGE_PACKAGES := chromium fonts-dejavu-core $(call unless_present,node,nodejs)
TEST_PACKAGES := yosys gtkwave $(PAGE_PACKAGES)
LINT_PACKAGES := git clang-format clang-tidy shellcheck yosys $(call unless_present,npm,npm)

install = $(if $(filter no,$(INSTALL)),@:,@tools/install-packages $(1))
compile = cmake --build $(BUILD) --parallel $(JOBS) --target $(1)

.PHONY: n2sim configure demo waves test lint bench synth toolchain conformance formal fuzz-inputs clean
.NOTPARALLEL:

n2sim: configure
	$(call compile,n2sim)

configure:
	$(call install,$(BUILD_PACKAGES))
	@test -f $(BUILD)/build.ninja -o -f $(BUILD)/Makefile || cmake -S . -B $(BUILD) -G Ninja

demo: n2sim
	$(BUILD)/n2sim cosim examples/call_and_return.s --trace --wave $(BUILD)/demo.vcd

waves: configure
	$(call compile,n2sim n2sim-planted)
	waves/gallery/draw $(BUILD)

test: configure
	$(call install,$(TEST_PACKAGES))
	$(call compile,n2sim tests)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

lint: configure
	$(call install,$(LINT_PACKAGES))
	tools/lint-rtl
	tools/lint-page
	JOBS=$(JOBS) tools/lint-sources $(BUILD)/lint

bench: configure
	$(call install,$(PAGE_PACKAGES))
	$(call compile,n2sim_bench)
	$(BUILD)/tests/benchmarks/n2sim_bench $(ONLY)
	$(if $(ONLY),@:,node tests/page/open-time.js $(BUILD)/n2sim)

synth:
	$(call install,yosys nextpnr-ice40)
	tools/synthesize $(BUILD)/synth

toolchain:
	tools/build-toolchain

conformance: n2sim toolchain
	$(call install,qemu-system-misc jq)
	tests/conformance/execute.sh $(BUILD)/n2sim $(CORES)
	tests/conformance/assembler.sh $(BUILD)/n2sim
	tests/formats/check-with-tools.sh $(BUILD)/n2sim

formal:
	$(call install,yosys)
	tests/formal/prove $(BUILD)/formal proofs $(CORES)
	tests/formal/prove $(BUILD)/formal faults $(CORES)

fuzz-inputs:
	$(call install,$(BUILD_PACKAGES) clang libclang-rt-14-dev)
	tests/fuzz/run.sh $(FUZZ_SECONDS)

clean:
	rm -rf $(BUILD)

# A thin front for CMake. INSTALL=no keeps any target from installing packages.
BUILD ?= build
JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 120
CORES ?= step f e
SEED ?= 1
export NIOS2_GNU ?= $(HOME)/.cache/nios2-gnu
MAKEFLAGS += --no-print-directory

# GCC, CMake and Node.js are not here, as Debian 12's are too old: see the README.
BUILD_PACKAGES := ninja-build pkg-config verilator libsystemc-dev catch2 libcli11-dev \
  libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libelf-dev libdw-dev libpng-dev zlib1g-dev
unless_present = $(if $(shell command -v $(1)),,$(2))
PAGE_PACKAGES := chromium fonts-dejavu-core
TEST_PACKAGES := ghdl clang-22 yosys gtkwave $(PAGE_PACKAGES)
LINT_PACKAGES := git clang-format-22 clang-tidy-22 shellcheck yosys
CROSS_PACKAGES := $(foreach m,aarch64 x86-64 riscv64 mips,binutils-$(m)-linux-gnu) \
  $(call unless_present,aarch64-linux-gnu-gcc,gcc-aarch64-linux-gnu)

install = $(if $(filter no,$(INSTALL)),@:,@tools/install-packages $(1))
compile = cmake --build $(BUILD) --parallel $(JOBS) --target $(1)

.PHONY: n2sim configure demo waves labs test lint bench synth toolchain conformance formal fuzz-inputs clean
.PHONY: soak mutate coverage n2sim-calls unicorn cross-tools
.NOTPARALLEL:

# The target `machines` is n2sim-calls if Unicorn was there when CMake last ran, and else nothing.
n2sim: configure
	$(call compile,n2sim machines)

n2sim-calls: unicorn
	$(call compile,n2sim-calls)

unicorn: configure
	$(call install,libunicorn-dev)
	@grep -q '^Unicorn_FOUND.*=1' $(BUILD)/CMakeCache.txt || cmake $(BUILD)

cross-tools:
	$(call install,$(CROSS_PACKAGES))

configure:
	$(call install,$(BUILD_PACKAGES))
	@test -f $(BUILD)/build.ninja -o -f $(BUILD)/Makefile || cmake -S . -B $(BUILD) -G Ninja

demo: n2sim
	$(BUILD)/n2sim cosim examples/call_and_return.s --trace --wave $(BUILD)/demo.vcd

waves: configure
	$(call compile,n2sim n2sim-planted)
	waves/gallery/draw $(BUILD)

# The second build takes in what the first has drawn.
labs: n2sim
	labs/copy-rtl
	labs/draw $(BUILD)/n2sim
	$(call compile,n2sim)

test: unicorn cross-tools
	$(call install,$(TEST_PACKAGES))
	$(call compile,n2sim tests)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

lint: unicorn
	$(call install,$(LINT_PACKAGES))
	tools/lint-rtl
	tools/lint-page
	JOBS=$(JOBS) tools/lint-sources $(BUILD)/lint

bench: unicorn cross-tools
	$(call install,qemu-system-misc clang-22 ghdl $(PAGE_PACKAGES))
	$(call compile,n2sim_bench machines)
	$(BUILD)/tests/benchmarks/n2sim_bench $(BUILD)/bench.json $(ONLY)
	$(if $(ONLY),@:,node tests/page/open-time.js $(BUILD)/n2sim)
	$(if $(ONLY),@:,tests/benchmarks/other-machines.sh $(BUILD)/n2sim-calls)

synth:
	$(call install,yosys nextpnr-ice40)
	tools/synthesize $(BUILD)/synth

toolchain:
	tools/build-toolchain

conformance: n2sim toolchain
	$(call install,qemu-system-misc jq)
	tests/conformance/execute.sh $(BUILD)/n2sim $(CORES)
	tests/conformance/random.sh $(BUILD)/n2sim $(CORES)
	tests/conformance/assembler.sh $(BUILD)/n2sim
	tests/formats/check-with-tools.sh $(BUILD)/n2sim
	tools/build-toolchain gdb
	tests/gdb/session.sh $(BUILD)/n2sim

# Enough programs for a billion cycles on each core.
soak: n2sim
	$(BUILD)/n2sim fuzz --seed $(SEED) --core step --programs 72000
	$(BUILD)/n2sim fuzz --seed $(SEED) --core e --programs 57000
	$(BUILD)/n2sim fuzz --seed $(SEED) --core f --programs 158000

formal:
	$(call install,yosys)
	tests/formal/prove $(BUILD)/formal proofs $(CORES)
	tests/formal/prove $(BUILD)/formal faults $(CORES)

mutate: configure
	$(call install,yosys)
	cmake -S . -B $(BUILD) -DN2SIM_MUTANT_SEED=$(SEED)
	$(call compile,n2sim_mutate)
	$(BUILD)/tests/mutation/n2sim_mutate $(BUILD)/tests/mutation --seed $(SEED) --jobs $(JOBS) --core $(CORES)

coverage: configure
	$(call compile,n2sim_coverage)
	$(BUILD)/tests/mutation/n2sim_coverage $(BUILD)/coverage

fuzz-inputs:
	$(call install,$(BUILD_PACKAGES) clang-22 libclang-rt-22-dev)
	tests/fuzz/run.sh $(FUZZ_SECONDS)

clean:
	rm -rf $(BUILD)

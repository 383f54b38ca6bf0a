#!/usr/bin/env bash
# Runs GCC's execute tests in lock step. Each that exits 0 under QEMU must do so here.
#
#   execute.sh N2SIM [CORE...]      (default core: step)
#   execute.sh --prepare [CORE...]  only fills the cache of programs and QEMU's verdicts
#
# NIOS2_GNU is the toolchain's folder, JOBS the number of parallel jobs, TIMEOUT the seconds
# allowed for one simulation, and TESTS a pattern that selects some of the tests by name.
set -euo pipefail
export NIOS2_GNU=${NIOS2_GNU:-$HOME/.cache/nios2-gnu}
export PATH=$NIOS2_GNU/bin:$PATH LC_ALL=C
export n2sim=${1:?usage: execute.sh N2SIM [CORE...]}
shift
export qemu_cpu_seconds=10 timeout_seconds=${TIMEOUT:-600}

die() {
  echo "execute.sh: $*" >&2
  exit 2
}

# Makes BUILD/NAME.elf and prints "passed", or why QEMU cannot vouch for the test.
reference_verdict() {
  local build=$1 name=$2 status=0
  local stem=$NIOS2_GNU/cache/$build/$name
  local flags=("-${build%-soft}" -w -mhw-mul -mhw-div -mhw-mulx)
  [[ $build == *-soft ]] && flags=("-${build%-soft}" -w -mno-hw-mul -mno-hw-div -mno-hw-mulx)
  if [[ ! -f $stem.s ]]; then
    nios2-elf-gcc "${flags[@]}" -S "$NIOS2_GNU/torture/$name.c" -o "$stem.$$.part" ||
      { echo "does not compile" && return; }
    mv "$stem.$$.part" "$stem.s"
  fi
  nios2-elf-gcc "${flags[@]}" "$stem.s" -T qemu-hosted.ld -lm -o "$stem.elf" ||
    { echo "does not link" && return; }
  # A limit on processor time gives the same verdict on a busy machine as on an idle one.
  (
    ulimit -t "$qemu_cpu_seconds"
    qemu-system-nios2 -M nios2-generic-nommu -semihosting -display none -monitor none \
      -serial none -kernel "$stem.elf" </dev/null >&2
  ) || status=$?
  case $status in
    0) echo passed ;;
    137) echo "does not end under QEMU" ;;
    *) echo "exits $status under QEMU" ;;
  esac
}

# Prints one line: passed, skipped or FAILED, the test's name, and the reason.
run_test() {
  local core=$1 build=$2 name=$3 verdict output status=0
  local stem=$NIOS2_GNU/cache/$build/$name
  if [[ ! -s $stem.verdict ]]; then
    verdict=$(reference_verdict "$build" "$name" 2>/dev/null) || return
    echo "$verdict" >"$stem.verdict"
  fi
  read -r verdict <"$stem.verdict"
  [[ $n2sim == --prepare ]] && return
  [[ $verdict == passed ]] || { echo "skipped $name: $verdict" && return; }
  output=$(timeout --foreground "$timeout_seconds" "$n2sim" cosim "$stem.elf" --core "$core" \
    --max-cycles 0 </dev/null 2>&1 | tr -d '\0') || status=$?
  ((status == 0)) && echo "passed $name" && return
  ((status == 124)) && echo "FAILED $name: still running after $timeout_seconds s" && return
  echo "FAILED $name: exit status $status: $(grep -am1 'error' <<<"$output" | cut -c-300)"
}
export -f reference_verdict run_test

[[ -f $NIOS2_GNU/nios2-elf/lib/libc.a ]] || die "no C toolchain in $NIOS2_GNU: run 'make toolchain'"
command -v qemu-system-nios2 >/dev/null || die "no qemu-system-nios2: install qemu-system-misc"
[[ $n2sim == --prepare || -x $n2sim ]] || die "$n2sim is not an executable: run 'make'"
mapfile -t names < <(find "$NIOS2_GNU/torture" -maxdepth 1 -name "${TESTS:-*}.c" -printf '%f\n' |
  sed 's/\.c$//' | sort)
((${#names[@]} > 0)) || die "no tests in $NIOS2_GNU/torture match '${TESTS:-*}'"

failed=0
for core in "${@:-step}"; do
  variant=
  if [[ $core == e ]]; then
    variant=-soft
    multiplies=$(nios2-elf-objdump -d "$NIOS2_GNU/nios2-elf/lib/libc.a" | grep -cP '\tmuli?\t' || true)
    ((multiplies == 0)) ||
      die "this C library needs a multiplier, which core e lacks: remove $NIOS2_GNU and run 'make toolchain'"
  fi
  for build in "O2$variant" "O0$variant"; do
    mkdir -p "$NIOS2_GNU/cache/$build"
    results=$(printf '%s\n' "${names[@]}" |
      xargs -P "${JOBS:-$(nproc)}" -n 1 bash -o pipefail -c 'run_test "$@"' - "$core" "$build" | sort)
    [[ $n2sim == --prepare ]] && continue
    passes=$(grep -c '^passed ' <<<"$results" || true)
    skips=$(grep -c '^skipped ' <<<"$results" || true)
    expected=$((${#names[@]} - skips))
    echo "core $core, -${build%-soft}: $passes of $expected pass in lock step ($skips more do not pass under QEMU)"
    sed '/^passed /d; s/^/  /' <<<"$results"
    ((passes == expected && passes > 0)) || failed=1
  done
done
((failed == 0))

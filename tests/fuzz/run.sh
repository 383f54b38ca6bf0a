#!/usr/bin/env bash
# Fuzzes the assembler, the loaders and GDB's packets with libFuzzer, under ASan and UBSan.
#
#   run.sh [SECONDS [assembler|loaders|packets]...]     (default: 60 seconds for each)
#
# FUZZ_BUILD (default build/fuzz) holds the programs, the growing corpus and any failing input.
# To repeat a failure: FUZZ_BUILD/fuzz_TARGET INPUT
set -euo pipefail
here=$(dirname "$(realpath "$0")")
root=$(realpath "$here/../..")
build=$(realpath -m "${FUZZ_BUILD:-$root/build/fuzz}")
seconds=${1:-60}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(assembler loaders packets)
if [[ ! $seconds =~ ^[1-9][0-9]*$ || ! "${targets[*]} " =~ ^((assembler|loaders|packets) )+$ ]]; then
  echo "usage: run.sh [SECONDS [assembler|loaders|packets]...]" >&2
  exit 2
fi

cmake -S "$here" -B "$build" -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_BUILD_TYPE=None >/dev/null
cmake --build "$build" --target "${targets[@]/#/fuzz_}"

failures=0
for target in "${targets[@]}"; do
  case $target in
    assembler) inputs=(-dict="$here/assembler.dict" -max_len=2048) ;;
    loaders) inputs=("$root/tests/formats/samples" -max_len=8192) ;;
    packets) inputs=(-max_len=20000) ;;
  esac
  mkdir -p "$build/corpus/$target" "$build/findings"
  log=$build/$target.log
  echo "Fuzzing the $target for $seconds s (log: $log)"
  if "$build/fuzz_$target" "$build/corpus/$target" "$here/seeds/$target" "${inputs[@]}" \
    -max_total_time="$seconds" -timeout=30 -print_funcs=0 \
    -artifact_prefix="$build/findings/$target-" >"$log" 2>&1; then
    tail -n 1 "$log"
  else
    grep -av '^#[0-9]' "$log" | tail -n 60
    failures=$((failures + 1))
  fi
done
((failures == 0))

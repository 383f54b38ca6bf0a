#!/bin/bash
# The speed of n2sim-calls on each machine, in processor time.
#
#   other-machines.sh N2SIM-CALLS
set -euo pipefail
command=${1:?usage: other-machines.sh N2SIM-CALLS}
millions=20
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

cat >"$folder/a.c" <<'END'
volatile int result;
__attribute__((noinline)) int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
void start(void) { for (;;) result = fibonacci(20 + result % 2); }
END

echo "n2sim-calls on recursive Fibonacci, $millions million instructions:"
TIMEFORMAT='%U %S'
for machine in aarch64 x86_64 riscv64 mips; do
  if ! command -v "$command" >/dev/null || ! command -v "$machine-linux-gnu-ld" >/dev/null; then
    echo "SKIPPED: $machine needs n2sim-calls and $machine-linux-gnu-ld"
    continue
  fi
  clang-22 --target="$machine-linux-gnu" -O1 -fPIC -c "$folder/a.c" -o "$folder/a.o"
  "$machine-linux-gnu-ld" -e start "$folder/a.o" -o "$folder/a.elf"
  status=0
  { time "$command" "$folder/a.elf" --max-instructions "${millions}000000" &>/dev/null ||
    status=$?; } 2>"$folder/time"
  ((status == 4)) || { echo "$machine ended with status $status" >&2 && exit 2; }
  awk -v machine="$machine" -v millions="$millions" \
    '{ printf "  %-8s %5.1f million instructions a second\n", machine, millions / ($1 + $2) }' \
    "$folder/time"
done

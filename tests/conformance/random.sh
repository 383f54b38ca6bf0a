#!/usr/bin/env bash
# Runs random programs under QEMU and in lock step, and compares the registers, the data and the
# stack that they leave. `--board qemu` keeps the programs clear of QEMU's known quirks.
#
#   random.sh N2SIM [CORE...]      (default core: step)
#
# PROGRAMS is how many for each core, and SEED decides them.
set -euo pipefail
n2sim=$(realpath "${1:?usage: random.sh N2SIM [CORE...]}")
shift
programs=${PROGRAMS:-500}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# In place of the program's end: three writes and an exit, by semihosting.
{
  echo "report: movia et, saved"
  for r in {1..23} {25..31}; do echo "stw r$r, 4 * $r(et)"; done
  for block in registers memory stack; do echo "movi r4, 5; movia r5, $block; break 1"; done
  echo "movi r4, 0; movi r5, 0; break 1"
  echo "registers: .word 1, saved, 128"
  echo "memory: .word 1, data, 256"
  echo "stack: .word 1, 0x18000000 - 2048, 2048"
  echo "saved: .skip 128"
} >report.inc
readonly report_bytes=$((128 + 256 + 2048))

under_qemu() {
  timeout 60 qemu-system-nios2 -M nios2-generic-nommu -semihosting -display none -monitor none \
    -serial none -kernel "$1" </dev/null 2>"$2"
}

under_n2sim() {
  "$n2sim" cosim "$1" --core "$core" --wait-states random --no-checks --no-check misaligned-access \
    --quiet </dev/null >"$2"
}

build() { "$n2sim" asm --board qemu "$1" -o "$2"; }

agree() { [[ $(stat -c %s "$1") == "$report_bytes" ]] && cmp -s "$1" "$2"; }

failed=0
for core in "${@:-step}"; do
  "$n2sim" fuzz --quiet --board qemu --core "$core" --programs "$programs" --seed "${SEED:-1}" \
    --save "$core" --out "$OLDPWD"
  agreed=0
  for source in "$core"/*.s; do
    { sed '/^end:/{n;s/.*/jmpi report/}' "$source" && cat report.inc; } >test.s
    build test.s test.elf
    if under_qemu test.elf qemu.out && under_n2sim test.elf n2sim.out && agree qemu.out n2sim.out; then
      agreed=$((agreed + 1))
    else
      cp test.s "$OLDPWD/${source##*/}"
      echo "FAILED ${source##*/}, which is now in $OLDPWD"
      failed=1
    fi
  done
  echo "random programs on $core: $agreed of $programs end as under QEMU"
  ((agreed == programs)) || failed=1
done

# The comparison must notice one wrong bit.
sed 's/^report: /&xori r2, r2, 1; /' test.s >planted.s
build planted.s planted.elf
under_n2sim planted.elf planted.out
if agree qemu.out planted.out; then
  echo "FAILED: a planted fault went unnoticed"
  failed=1
fi
exit "$failed"

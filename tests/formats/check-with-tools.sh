#!/usr/bin/env bash
# Gives n2sim's output files to the GNU tools, QEMU and Verilator, and GCC's programs to n2sim.
#
#   check-with-tools.sh N2SIM
set -euo pipefail
PATH=${NIOS2_GNU:-$HOME/.cache/nios2-gnu}/bin:$PATH
n2sim=$(realpath "${1:?usage: check-with-tools.sh N2SIM}")
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

failures=0
same() { # what, expected, actual
  [[ $2 == "$3" ]] && echo "ok      $1" && return
  printf 'FAILED  %s\n  expected: %s\n  actual:   %s\n' "$@"
  failures=$((failures + 1))
}
words() { od -An -v -tx4 -w4 "$1" | tr -d ' '; }
compile() { nios2-elf-gcc -Wl,--no-warn-rwx-segments "$@"; }
# The exit code and output of a program in lock step.
outcome() { { "$n2sim" cosim "$@" --json - 2>/dev/null || true; } | jq -r '"\(.exit_code) \(.output)"'; }

samples=$root/tests/formats/samples
for extension in elf bin hex mif srec mem; do
  "$n2sim" asm "$samples/sample.s" -o "ours.$extension" >/dev/null
done
image=$(words "$samples/sample.bin")

same "readelf has no complaint" "" "$(nios2-elf-readelf --all --debug-dump ours.elf 2>&1 >/dev/null)"
same "objdump disassembles the ELF file as it does ld's" \
  "$(nios2-elf-objdump -d "$samples/sample.elf" | tail -n +3)" \
  "$(nios2-elf-objdump -d ours.elf | tail -n +3)"
same "addr2line finds a line" "$samples/sample.s:13" "$(nios2-elf-addr2line -e ours.elf 0x2c)"
nios2-elf-objcopy -O binary ours.elf back.bin
same "objcopy reads the .elf file" "$image" "$(words back.bin)"
nios2-elf-objcopy -I srec -O binary ours.srec back.bin
same "objcopy reads the .srec file" "$image" "$(words back.bin)"
# objdump verifies the checksums, and shows each record by itself.
same "objdump reads the .hex file" "$image" \
  "$(nios2-elf-objdump -s -b ihex ours.hex | awk '/^ [0-9a-f]{4} / { print $2 }')"

cat >memory.sv <<EOF
module memory;
  logic [31:0] words[$(wc -l <<<"$image")];
  initial begin
    \$readmemh("ours.mem", words);
    foreach (words[i]) \$display("%h", words[i]);
    \$finish;
  end
endmodule
EOF
verilator --binary memory.sv >/dev/null
same "\$readmemh reads the .mem file" "$image" "$(obj_dir/Vmemory | grep -v finish)"

printf '_start: movi r4, 0\nmovia r5, code\nldw r5, (r5)\nbreak 1\n.data\ncode: .word 42\n' >exit.s
"$n2sim" asm exit.s --board qemu -o exit.elf >/dev/null
same "QEMU runs the ELF file" 42 "$(
  timeout 60 qemu-system-nios2 -M nios2-generic-nommu -semihosting -display none -monitor none \
    -serial none -kernel exit.elf </dev/null || echo $?
)"

examples=$root/examples/c
compile -O2 "$root/tests/semihosting/newlib_test.c" -T qemu-hosted.ld -o newlib.elf
same "newlib's streams, files and time work" $'42 ONE\nTWO' "$(printf 'one\ntwo' | outcome newlib.elf)"
for script in qemu-hosted.ld "$examples/lab-board.ld"; do
  compile -g -Og "$examples/factorial.c" -T "$script" -o factorial.elf
  nios2-elf-objcopy -O srec factorial.elf factorial.srec
  for program in factorial.elf factorial.srec; do
    same "$program runs with ${script##*/}" "0 10! = 3628800" "$(outcome "$program" </dev/null)"
  done
done
compile -g -O2 "$examples"/{counter.c,exceptions.s} -T "$examples/lab-board.ld" -o counter.elf
same "counter.elf takes its interrupts" "0 5 ticks" \
  "$(outcome counter.elf --board de1-soc --wait-states random </dev/null)"
((failures == 0))

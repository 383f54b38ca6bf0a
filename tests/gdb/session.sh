#!/usr/bin/env bash
# Debugs programs with the real nios2-elf-gdb.
#
#   session.sh N2SIM
# shellcheck disable=SC2016  # $ starts GDB's register names
set -euo pipefail
n2sim=$(realpath "${1:?usage: session.sh N2SIM}")
PATH=$(dirname "$n2sim"):${NIOS2_GNU:-$HOME/.cache/nios2-gnu}/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/my lab"
cd "$work/my lab"

cat >sum.s <<'END'
        .global _start
_start: movi r4, 4
        call sum
        movia r8, result
        stw r2, (r8)
        break
sum:    subi sp, sp, 8
        stw ra, 4(sp)
        stw r4, 0(sp)
        movi r2, 0
        beq r4, zero, done
        subi r4, r4, 1
        call sum
        ldw r4, 0(sp)
        add r2, r2, r4
done:   ldw ra, 4(sp)
        addi sp, sp, 8
        ret
        .data
result: .word 0
END
printf '_start: call outer\n break\nouter: call inner\n ret\ninner: ret\n' >lost.s
printf '_start: addi r2, r2, 1\n br _start\n' >endless.s
cat >factorial.c <<'END'
#include <stdio.h>
int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
int main(void) {
  printf("gives %d\n", factorial(5));
  return 7;
}
END

failures=0
# Each line of the input is a command, then after ` => ` a pattern that its output must match.
session() { # what, target
  local line patterns=() arguments=(-ex "target $2") output i
  while read -r line; do
    arguments+=(-ex 'echo \n@@' -ex "${line%% => *}")
    if [[ $line == *' => '* ]]; then patterns+=("${line#* => }"); else patterns+=(""); fi
  done
  output=$(timeout 300 nios2-elf-gdb -nx -batch "${arguments[@]}" 2>&1 </dev/null) || true
  local rest=$output
  for i in "${!patterns[@]}"; do
    rest=${rest#*@@}
    [[ $output == *@@* && ${rest%%@@*} =~ ${patterns[i]} ]] && continue
    printf 'FAILED  %s\n  command %d should show: %s\n%s\n' "$1" $((i + 1)) "${patterns[i]}" "$output"
    failures=$((failures + 1))
    return
  done
  echo "ok      $1"
}

for machine in "--core step" "--core e --cosim" "--core f --cosim --wait-states random"; do
  session "assembly with $machine" "remote | n2sim gdb sum.s $machine" <<'END'
list sum => subi sp, sp, 8
load => Start address 0x0+,
step => 3.*call sum
break sum.s:10 if $r4 == 1 => line 10
continue => Breakpoint 1, sum .* at .*sum.s:10
backtrace => #3 .* in sum .*:13.*#4 .* in _start .*:3
monitor stack => sum.*_start
reverse-finish => 13.*call sum
next => Breakpoint 1
delete
finish => 14.*ldw r4
watch *(int *) &result => Hardware watchpoint
continue => Old value = 0.*New value = 10
reverse-continue => Old value = 10.*New value = 0.*stw r2
set $r2 = 99
stepi => New value = 99
reverse-next
delete
reverse-continue => No more reverse-execution history
continue => ends here.*break
x/d &result => 99
monitor wave 12 => stw
monitor wave 100 last.fst => gtkwave last.gtkw
continue => exited normally
END
done

session "a label inside a subroutine, and a call from GDB" "remote | n2sim gdb sum.s --core f" <<'END'
tbreak done
continue => 16.*ldw ra
backtrace => #4 .* in sum .*#5 .* in _start
finish => 14.*ldw r4
print ((int (*)(int)) sum)(10) => = 55
monitor stack => none is checked
until 18 => 18.*ret
continue => ends here
print (int) result => = 10
END

session "stepping over and into calls" "remote | n2sim gdb sum.s" <<'END'
next 2 => 4.*movia
print $r2 => = 10
reverse-next => 3.*call sum
step => sum .*sum.s:[7-9]|sum.s:10
END

{
  printf '.data\nstack: .skip 256\ntop:\n.text\nnop\n_start: br main\ntwice: add r2, r4, r4\n ret\n'
  printf 'main: movia sp, top\n movi r4, 21\nagain: call twice\n mov r4, r2\n br again\n'
} >own_stack.s
session "start-up code with its own stack" "remote | n2sim gdb own_stack.s" <<'END'
next 4 => 12.*mov r4, r2
print $r2 => = 42
next 2 => 11.*call twice
step => twice .*own_stack.s:7
backtrace => #1 .* in main
finish => 12.*mov r4, r2
END

printf '_start: nop\n trap\n nop\n break\n.section .exceptions,"ax"\nhandler: nop\n eret\n' >trap.s
session "a trap" "remote | n2sim gdb trap.s" <<'END'
stepi 2 => 6.*handler: nop
stepi 2 => 3.*nop
break trap.s:2
reverse-continue => Breakpoint 1.*2.*trap
break trap.s:3
continue => Breakpoint 2
END

session "a finding" "remote | n2sim gdb lost.s" <<'END'
continue => lost-return-address.*SIGABRT.*4.*ret
reverse-stepi => 5.*inner: ret
stepi
set $ra = 4
continue => ends here
END

session "run again" "extended-remote | n2sim gdb sum.s --core f" <<'END'
break done
continue => Breakpoint 1
set var $r4 = 9
run => Breakpoint 1
print $r4 => = 0
END

n2sim gdb endless.s --port 0 >announced &
for _ in {1..100}; do [[ -s announced ]] || sleep 0.1; done
session "Ctrl-C on a port" "remote $(grep -o '127.*' announced)" <<'END'
shell (sleep 3; kill -INT $PPID) &
continue => SIGINT
print $r2 > 1000 => = 1
kill => killed
END
wait $!

if command -v nios2-elf-gcc >/dev/null; then
  nios2-elf-gcc -g -O0 factorial.c -T qemu-hosted.ld -Wl,--no-warn-rwx-segments -o factorial.elf
  session "C" "remote | n2sim gdb factorial.elf --core f --cosim" <<'END'
break factorial if n == 2
continue => factorial \(n=2\)
backtrace => #3 .*\(n=5\).*#4 .*main
delete
print factorial(6) => = 720
finish => Value returned is .* = 2
continue => gives 120.*exited with code 07
END
else
  echo "SKIPPED C: it needs nios2-elf-gcc"
fi
((failures == 0))

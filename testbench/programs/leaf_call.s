# A leaf keeps its return address in ra, and never touches the stack.
        .include "check.inc"

        .global _start
_start: movi    r4, 30
        movi    r5, 12
        call    sum
back:   expect  r2, 42
        expect  ra, back
        pass

sum:    add     r2, r4, r5
        ret

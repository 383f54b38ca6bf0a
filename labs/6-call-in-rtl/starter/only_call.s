# A call that never returns.
        .global _start
_start: movi    r4, 21
        call    double
        nop

double: add     r2, r4, r4
        break

# A call and its return.
        .global _start
_start: movi    r4, 21
        call    double
        break

double: add     r2, r4, r4
        ret

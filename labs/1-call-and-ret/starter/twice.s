# One subroutine, called from two places.
        .global _start
_start: movi    r4, 5
        movi    r5, 7
        call    sum                     # the first call
        mov     r4, r2
        movi    r5, 30
        call    sum                     # the second call
        break

sum:    add     r2, r4, r5
        ret

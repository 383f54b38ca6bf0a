# Tries your subroutines. The check uses its own copy of this file.
        .global _start, double, sum5
_start: call    try_all
        break

try_all:
        subi    sp, sp, 4
        stw     ra, 0(sp)
        movi    r4, 1000
        call    is_even                 # should give 1
        movi    r4, 5
        call    quadruple               # should give 20
        movi    r4, 1
        movi    r5, 2
        movi    r6, 3
        movi    r7, 4
        call    sum4_plus_100           # should give 110
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

# r2 = 2 * r4
double: add     r2, r4, r4
        ret

# r2 = r4 + r5 + r6 + r7 + the fifth argument, which is at 0(sp)
sum5:   ldw     r2, 0(sp)
        add     r2, r2, r4
        add     r2, r2, r5
        add     r2, r2, r6
        add     r2, r2, r7
        ret

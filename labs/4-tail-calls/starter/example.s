# The same work twice: with a call and a ret, then with a tail call.
        .global _start
_start: movi    r4, 20
        call    by_call
        movi    r4, 20
        call    by_jump
        break

by_call:
        subi    sp, sp, 4
        stw     ra, 0(sp)
        addi    r4, r4, 1
        call    double
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

by_jump:
        addi    r4, r4, 1
        jmpi    double

double: add     r2, r4, r4
        ret

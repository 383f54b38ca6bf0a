# A subroutine that is given another, and calls it twice through a register.
        .global _start
_start: movi    r4, 5
        movia   r5, double
        call    twice
        break

twice:  subi    sp, sp, 4
        stw     ra, 0(sp)
        callr   r5
        mov     r4, r2
        callr   r5
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

double: add     r2, r4, r4
        ret

# finds: caller-frame-overwritten
# B received no stack argument, so a tail call has nowhere to put the fifth one that C takes.
        .global _start
_start: call    A
        movia   r8, 200
        bne     r2, r8, fail
        movi    r2, 0x600d
fail:   break

A:      subi    sp, sp, 4
        stw     ra, 0(sp)
        movi    r4, 1
        movi    r5, 2
        movi    r6, 3
        movi    r7, 4
        call    B
        addi    r2, r2, 100
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

B:      movi    r8, 90
        stw     r8, 0(sp)               # where C will look, but A keeps its ra there
        jmpi    C

C:      ldw     r2, 0(sp)               # the sum of five arguments
        add     r2, r2, r4
        add     r2, r2, r5
        add     r2, r2, r6
        add     r2, r2, r7
        ret

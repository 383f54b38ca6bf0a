# A calls B, and B calls C. Each call overwrites ra, so A and B save it first.
        .global _start
_start: call    A
        movia   r8, 111
        bne     r2, r8, fail
        movi    r2, 0x600d
fail:   break

A:      subi    sp, sp, 4
        stw     ra, 0(sp)
        call    B
        addi    r2, r2, 100
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

B:      subi    sp, sp, 4
        stw     ra, 0(sp)
        call    C
        addi    r2, r2, 10
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

C:      movi    r2, 1
        ret

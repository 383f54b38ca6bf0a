# The work of leaf.s, with one step given to a second subroutine: ra now has to go on the stack.
        .global _start
_start: movi    r4, 20
        call    twice_plus_two
        movia   r8, 42
        bne     r2, r8, fail
        movi    r2, 0x600d
fail:   break

twice_plus_two:
        subi    sp, sp, 4
        stw     ra, 0(sp)
        call    twice
        addi    r2, r2, 2
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

twice:  add     r2, r4, r4
        ret

# The program of the handout's figure: outer saves ra before it calls inner.
        .global _start
_start: movi    r4, 3
        movi    r2, 0
        call    outer
        break

outer:  subi    sp, sp, 4
        stw     ra, 0(sp)
        call    inner
        addi    r2, r2, 1
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

inner:  add     r2, r4, r4
        ret

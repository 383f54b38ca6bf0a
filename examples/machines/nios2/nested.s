# The second call overwrites ra, so B saves it first.
        .global _start
_start: movi    r4, 20
        call    B
        subi    r5, r2, 42              # exit with 0 if the result is right
        movi    r4, 0
        break   1

B:      subi    sp, sp, 4
        stw     ra, 0(sp)
        addi    r4, r4, 1
        call    C
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

C:      add     r2, r4, r4
        ret

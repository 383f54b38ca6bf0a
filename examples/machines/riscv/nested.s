# The second call overwrites ra, so B saves it first.
        .global _start
_start: li      a0, 20
        call    B
        addi    a0, a0, -42             # exit with 0 if the result is right
        li      a7, 93
        ecall

B:      addi    sp, sp, -16             # the ABI wants a multiple of 16
        sd      ra, 8(sp)
        addi    a0, a0, 1
        call    C
        ld      ra, 8(sp)
        addi    sp, sp, 16
        ret

C:      add     a0, a0, a0
        ret

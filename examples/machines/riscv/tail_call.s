# B jumps to C with ra untouched, so C returns for it.
        .global _start
_start: li      a0, 20
        call    B
        addi    a0, a0, -42             # exit with 0 if the result is right
        li      a7, 93
        ecall

B:      addi    a0, a0, 1
        tail    C

C:      add     a0, a0, a0
        ret

# call leaves the return address in ra, so a leaf touches no memory.
        .global _start
_start: li      a0, 20
        call    B
        addi    a0, a0, -42             # exit with 0 if the result is right
        li      a7, 93
        ecall

B:      addi    a0, a0, 1
        add     a0, a0, a0
        ret

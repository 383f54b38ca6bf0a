# call leaves the return address in ra, so a leaf touches no memory.
        .global _start
_start: movi    r4, 20
        call    B
        subi    r5, r2, 42              # exit with 0 if the result is right
        movi    r4, 0
        break   1

B:      addi    r4, r4, 1
        add     r2, r4, r4
        ret

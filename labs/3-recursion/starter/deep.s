# Adds up 1 to N by recursion. You may change N.
        .equ    N, 3

        .global _start
_start: movia   r4, N
        call    sum
        break

# r2 = r4 + sum(r4 - 1), and sum(0) = 0
sum:    subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     r4, 0(sp)
        movi    r2, 0
        beq     r4, r0, done
        subi    r4, r4, 1
        call    sum
        ldw     r4, 0(sp)               # this level's n: the call has changed r4
        add     r2, r2, r4
done:   ldw     ra, 4(sp)
        addi    sp, sp, 8
        ret

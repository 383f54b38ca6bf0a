# Sums 1 to 50,000 by recursion, with a frame for each number.
        .global _start
_start: movia   sp, 0x800000
again:  movui   r4, 50000
        call    sum
        br      again

sum:    subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     r16, 0(sp)
        mov     r16, r4
        mov     r2, zero
        beq     r4, zero, done
        subi    r4, r4, 1
        call    sum
        add     r2, r2, r16
done:   ldw     r16, 0(sp)
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        ret

# Adds up an array in a subroutine. It sets every register that it reads, and stores its result,
# which is all that a core's bus can show.
        .global _start
_start: movi    sp, 0x2000
        movi    r4, numbers
        movi    r5, 4
        call    sum
        stw     r2, total(r0)
done:   br      done

sum:    subi    sp, sp, 4
        stw     r16, 0(sp)
        movi    r2, 0
next:   ldw     r16, 0(r4)
        add     r2, r2, r16
        addi    r4, r4, 4
        subi    r5, r5, 1
        bne     r5, r0, next
        ldw     r16, 0(sp)
        addi    sp, sp, 4
        ret

        .data
numbers: .word  7, -3, 100000, 20
total:  .word   0

# An endless loop of the few instructions that every example core has.
        .global _start
_start: addi    r2, r0, 0
        addi    r3, r0, 1
again:  addi    r4, r0, 16
        addi    r5, r0, 0x400
fill:   call    next
        stw     r3, 0(r5)
        ldw     r6, 0(r5)
        addi    r5, r5, 4
        addi    r4, r4, -1
        bne     r4, r0, fill
        br      again

next:   add     r3, r3, r2
        sub     r2, r3, r2
        ret

# A lab of 50 instructions: the largest of some numbers, and its longest run of ones, on a display.
        .global _start
_start: movia   sp, 0x800000
again:  movia   r4, numbers
        movi    r5, 8
        call    largest
        mov     r4, r2
        call    show_run
        br      again

largest:
        ldw     r2, 0(r4)
next:   subi    r5, r5, 1
        beq     r5, zero, found
        addi    r4, r4, 4
        ldw     r3, 0(r4)
        bgeu    r2, r3, next
        mov     r2, r3
        br      next
found:  ret

longest_run:
        mov     r2, zero
shrink: beq     r4, zero, counted
        srli    r3, r4, 1
        and     r4, r4, r3
        addi    r2, r2, 1
        br      shrink
counted:
        ret

digit:  movia   r2, segments
        add     r2, r2, r4
        ldbu    r2, 0(r2)
        ret

show_run:
        subi    sp, sp, 12
        stw     ra, 8(sp)
        stw     r16, 4(sp)
        stw     r17, 0(sp)
        call    longest_run
        mov     r16, r2
        andi    r4, r16, 7
        call    digit
        mov     r17, r2
        movia   r3, 0xff200000
        stwio   r17, 0x20(r3)
        stwio   r16, 0(r3)
        ldw     r17, 0(sp)
        ldw     r16, 4(sp)
        ldw     ra, 8(sp)
        addi    sp, sp, 12
        ret

        .data
numbers:
        .word   0x1f, 0x3c00, 0x7, 0x71f8e0, 0x55, 0x6ffc33, 0x100, 0x2a
segments:
        .byte   0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07

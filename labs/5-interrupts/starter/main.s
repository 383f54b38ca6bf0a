# Adds up 1 to 200 while the timer keeps interrupting. The check uses its own copy of this file.
        .equ    TIMER, 0xff202000

        .global _start, tick
_start: movia   r16, TIMER
        movia   r8, period
        ldw     r8, 0(r8)
        stwio   r8, 8(r16)
        stwio   r0, 12(r16)
        movi    r8, 0b111               # start, repeat, and interrupt
        stwio   r8, 4(r16)
        movi    r8, 1
        wrctl   ienable, r8             # listen to the timer
        wrctl   status, r8              # allow interrupts

        movi    r4, 200
        call    sum
        wrctl   status, r0
        break                           # r2 should be 20100

# r2 = 1 + 2 + ... + r4. A leaf, so its return address stays in ra.
sum:    movi    r8, 0
        movi    r9, 0
again:  addi    r8, r8, 1
        add     r9, r9, r8
        blt     r8, r4, again
        mov     r2, r9
        ret

# Serves the timer, and counts in `ticks`. It follows the calling convention.
tick:   subi    sp, sp, 4
        stw     r16, 0(sp)
        movia   r8, TIMER
        stwio   r0, 0(r8)
        movia   r16, ticks
        ldw     r9, 0(r16)
        addi    r9, r9, 1
        stw     r9, 0(r16)
        ldw     r16, 0(sp)
        addi    sp, sp, 4
        ret

        .data
period: .word   500                     # cycles
ticks:  .word   0

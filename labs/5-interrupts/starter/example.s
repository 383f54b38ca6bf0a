# The timer interrupts a loop once. The handler changes only et, which is kept for handlers.
        .equ    TIMER, 0xff202000

        .section .exceptions, "ax"
handler:
        movia   et, TIMER
        stwio   r0, 0(et)               # tell the timer that it has been served
        subi    ea, ea, 4
        eret

        .text
        .global _start
_start: movia   r8, TIMER
        movi    r9, 1
        wrctl   ienable, r9             # listen to the timer
        wrctl   status, r9              # allow interrupts
        movi    r9, 27
        stwio   r9, 8(r8)               # the period, in cycles
        stwio   r0, 12(r8)
        movi    r9, 0b101               # start, and interrupt once
        stwio   r9, 4(r8)

        movi    r2, 0
        movi    r4, 3
again:  addi    r2, r2, 10
        subi    r4, r4, 1
        bne     r4, r0, again
        break

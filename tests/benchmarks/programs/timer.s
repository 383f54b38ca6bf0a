# Waits in a branch to itself, and counts a timer's interrupts on the LEDs.
        .section .exceptions, "ax"
        stwio   zero, 0x2000(r8)
        ldwio   et, 0(r8)
        addi    et, et, 1
        stwio   et, 0(r8)
        subi    ea, ea, 4
        eret

        .text
        .global _start
_start: movia   r8, 0xff200000
        movui   r9, 49999               # a millisecond at 50 MHz
        stwio   r9, 0x2008(r8)
        stwio   zero, 0x200c(r8)
        movi    r9, 7                   # start, repeat and interrupt
        stwio   r9, 0x2004(r8)
        movi    r9, 1
        wrctl   ienable, r9
        wrctl   status, r9
wait:   br      wait

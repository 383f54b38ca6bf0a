# The main program only branches to itself. Handlers do all the work: a key starts the timer, and
# the timer's second interrupt ends the run.
        .equ KEYS,  0xFF200050
        .equ TIMER, 0xFF202000

        .section .exceptions, "ax"
        subi    sp, sp, 4
        stw     r8, 0(sp)
        rdctl   et, ctl4
        andi    r8, et, 0b10
        bne     r8, r0, on_key
        andi    r8, et, 0b01
        beq     r8, r0, fail

        movia   et, TIMER
        stwio   r0, 0(et)
        movia   et, ticks_left
        ldw     r8, 0(et)
        subi    r8, r8, 1
        stw     r8, 0(et)
        bne     r8, r0, leave
        movi    r2, 0x600d
        break

on_key: movia   et, KEYS
        ldwio   r8, 12(et)
        stwio   r8, 12(et)              # a 1 clears its bit
        andi    r8, r8, 0b1000
        beq     r8, r0, fail
        movia   et, TIMER
        movi    r8, 0b0111
        stwio   r8, 4(et)

leave:  ldw     r8, 0(sp)
        addi    sp, sp, 4
        subi    ea, ea, 4
        eret
fail:   movi    r2, 0xbad
        break

        .text
        .global _start
_start: movia   sp, 0x20000
        movia   r8, TIMER
        movi    r9, 4000
        stwio   r9, 8(r8)
        stwio   r0, 12(r8)
        movia   r8, KEYS
        movi    r9, 0b1000
        stwio   r9, 8(r8)
        movi    r9, 0b11
        wrctl   ctl3, r9
        movi    r9, 1
        wrctl   ctl0, r9
idle:   br      idle

        .data
ticks_left:
        .word   2

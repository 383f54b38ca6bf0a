# board: de0
# The older style: vectors placed with .org, and edge capture cleared by writing 0.
# Each key press shifts its bit pattern into HISTORY.
        .equ BUTTONS, 0x10000050
        .equ LEDG,    0x10000010

        .text
        .global _start
        .org 0x0000
_start: br      main

        .org 0x0020
        br      isr

main:   movia   sp, 0x7FFFFC
        movia   r3, BUTTONS
        movi    r4, 0b110
        stwio   r4, 8(r3)
        movi    r4, 0b10
        wrctl   ienable, r4
        movi    r4, 1
        wrctl   status, r4

        movi    r5, 3
loop:   ldw     r4, COUNT(r0)
        blt     r4, r5, loop

        ldw     r4, HISTORY(r0)
        movi    r5, 0x246               # KEY1, KEY2, then both
        bne     r4, r5, fail
        movia   r3, LEDG
        ldwio   r4, 0(r3)
        bne     r4, r5, fail
        movi    r2, 0x600d
        break
fail:   movi    r2, 0xbad
        break

isr:    subi    sp, sp, 8
        stw     r2, 0(sp)
        stw     r3, 4(sp)
        subi    ea, ea, 4
        rdctl   r2, ipending
        andi    r2, r2, 0b10
        beq     r2, r0, fail

        movia   et, BUTTONS
        ldwio   r3, 12(et)
        stwio   r0, 12(et)
        ldw     r2, HISTORY(r0)
        slli    r2, r2, 4
        or      r2, r2, r3
        stw     r2, HISTORY(r0)
        movia   et, LEDG
        stwio   r2, 0(et)
        ldw     r2, COUNT(r0)
        addi    r2, r2, 1
        stw     r2, COUNT(r0)

        ldw     r2, 0(sp)
        ldw     r3, 4(sp)
        addi    sp, sp, 8
        eret

        .org 0x1000
COUNT:   .word 0
HISTORY: .word 0
        .end

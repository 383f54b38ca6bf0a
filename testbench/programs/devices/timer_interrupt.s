# Counts five timer interrupts on the LEDs, while the main loop checks that they leave it unharmed.
        .equ LEDR,  0xFF200000
        .equ TIMER, 0xFF202000
        .equ TICKS, 5

        .section .reset, "ax"
        movia   r2, _start
        jmp     r2

        .section .exceptions, "ax"
        subi    sp, sp, 12
        stw     ra, 0(sp)
        stw     r8, 4(sp)
        stw     r9, 8(sp)
        rdctl   et, ipending
        beq     et, r0, fail
        subi    ea, ea, 4               # the interrupted instruction has yet to run
        call    timer_isr
        ldw     ra, 0(sp)
        ldw     r8, 4(sp)
        ldw     r9, 8(sp)
        addi    sp, sp, 12
        eret

        .text
        .global _start
_start: movia   sp, 0x03FFFFFC
        movia   r16, TIMER
        movia   r17, LEDR
        movi    r8, 2999
        sthio   r8, 8(r16)
        sthio   r0, 12(r16)
        movi    r8, 0b0111              # START, CONT, ITO
        sthio   r8, 4(r16)
        movi    r8, 1
        wrctl   ienable, r8
        wrctl   status, r8

        movi    r18, 0
        movi    r19, 0
        movi    r9, TICKS
work:   addi    r18, r18, 1             # an instruction lost or repeated parts these two
        addi    r19, r19, 1
        bne     r18, r19, fail
        ldwio   r8, 0(r17)
        blt     r8, r9, work

        bne     r8, r9, fail
        ldwio   r8, 0(r16)              # neither running nor timed out
        bne     r8, r0, fail
        movi    r2, 0x600d
        break
fail:   movi    r2, 0xbad
        break

timer_isr:
        movia   r8, TIMER
        sthio   r0, 0(r8)
        movia   r8, LEDR
        ldwio   r9, 0(r8)
        addi    r9, r9, 1
        stwio   r9, 0(r8)
        cmpeqi  r9, r9, TICKS
        beq     r9, r0, 1f
        movia   r8, TIMER
        movi    r9, 0b1000              # STOP
        sthio   r9, 4(r8)
1:      ret
        .end

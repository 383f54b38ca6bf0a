# board: de1-soc
# One period of the second timer, polled, and measured by snapshots of the first.
        .equ TIMER,  0xFF202000
        .equ TIMER2, 0xFF202020
        .equ PERIOD, 5000

        .text
        .global _start
_start: movia   r16, TIMER
        movia   r17, TIMER2
        movi    r8, 0b0110              # START, CONT
        stwio   r8, 4(r16)
        call    snapshot
        mov     r18, r2

        movi    r8, PERIOD - 1
        stwio   r8, 8(r17)
        stwio   r0, 12(r17)
        movi    r8, 0b0100              # START
        stwio   r8, 4(r17)
wait:   ldwio   r8, 0(r17)
        andi    r9, r8, 1
        beq     r9, r0, wait
        andi    r9, r8, 2               # without CONT it has stopped
        bne     r9, r0, fail

        call    snapshot
        sub     r18, r18, r2
        movi    r8, PERIOD
        blt     r18, r8, fail
        movi    r8, 2 * PERIOD
        bge     r18, r8, fail
        movi    r2, 0x600d
        break
fail:   movi    r2, 0xbad
        break

snapshot:
        stwio   r0, 16(r16)
        ldwio   r2, 20(r16)
        slli    r2, r2, 16
        ldwio   r3, 16(r16)
        or      r2, r2, r3
        ret

# Calls a subroutine at each power of two, for a board with RAM everywhere. Only so does every bit
# of PC change in one run. Each is a copy of `visit`, and calls on within its own 256 MiB.
        .include "check.inc"

        .equ    VISIT_WORDS, 6

        .global _start
_start: movi    r16, 0x1000
next:   movia   r8, visit
        mov     r9, r16
        movi    r10, VISIT_WORDS
copy:   ldw     r11, 0(r8)
        stw     r11, 0(r9)
        addi    r8, r8, 4
        addi    r9, r9, 4
        subi    r10, r10, 1
        bne     r10, zero, copy

        # The call's target, as a word address in bits 31 to 6.
        addi    r11, r16, 16
        slli    r11, r11, 4
        stw     r11, 4(r16)
        flushp

        callr   r16
        addi    r11, r16, 20
        beq     r2, r11, 1f
        fail
1:      slli    r16, r16, 1
        bne     r16, zero, next
        pass

visit:  mov     r17, ra
        call    visit
        mov     ra, r17
        ret
        nextpc  r2
        ret

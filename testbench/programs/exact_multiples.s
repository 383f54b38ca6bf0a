# cores: step f
# An exact multiple of the divisor, and one less, lie either side of a change in the quotient. So
# any error in a partial remainder shows, which random operands would round away.
        .include "check.inc"

        .global _start
_start: movi    r16, 64
        movia   r17, 0x9e3779b9         # steps evenly through all sizes of divisor
        movi    r18, 0
        movi    r19, -1
next:   add     r18, r18, r17
        andi    r8, r16, 3
        srl     r8, r18, r8
        divu    r9, r19, r8
        mul     r10, r9, r8

        divu    r11, r10, r8
        sub     r11, r9, r11
        expect  r11, 0
        subi    r10, r10, 1
        divu    r11, r10, r8
        sub     r11, r9, r11
        expect  r11, 1

        subi    r16, r16, 1
        bne     r16, zero, next
        pass

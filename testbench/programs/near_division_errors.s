# cores: step f
# Divisions that are one bit away from an error, for each bit, raise nothing.
        .include "check.inc"

        .global _start
_start: movi    r16, 1
        movia   r17, 0x80000000
        movi    r18, -1
next:   xor     r8, r17, r16
        div     r10, r8, r18
        add     r10, r10, r8
        expect  r10, 0

        # The signed quotient's magnitude is that of the unsigned one.
        xor     r9, r18, r16
        div     r10, r17, r9
        sub     r11, zero, r9
        bge     r11, zero, 1f
        mov     r11, r9
        sub     r10, zero, r10
1:      divu    r11, r17, r11
        sub     r10, r10, r11
        expect  r10, 0

        divu    r10, r16, r16
        expect  r10, 1
        slli    r16, r16, 1
        bne     r16, zero, next
        pass

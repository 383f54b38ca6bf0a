# Sums of squares of decimal digits: multiplication and division. Core e has neither.
        .global _start
_start: movia   sp, 0x10000
        movi    r16, 1
again:  mov     r4, r16
        call    digits
        muli    r16, r16, 31
        add     r16, r16, r2
        br      again

digits: movi    r2, 0
        movi    r5, 10
digit:  divu    r6, r4, r5
        mul     r7, r6, r5
        sub     r7, r4, r7
        mul     r7, r7, r7
        add     r2, r2, r7
        mov     r4, r6
        bne     r4, zero, digit
        ret

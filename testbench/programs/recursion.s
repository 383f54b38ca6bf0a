# 1 + 2 + ... + 10,000, with 10,000 calls open at once and a frame of 8 bytes in all but the last.
        .include "check.inc"

        .global _start
_start: mov     r16, sp
        movi    r4, 10000
        call    sum
        expect  r2, 50005000
        sub     r8, r16, sp
        expect  r8, 0
        pass

sum:    movi    r2, 1
        beq     r4, r2, 1f
        subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     r4, 0(sp)
        subi    r4, r4, 1
        call    sum
        ldw     r4, 0(sp)
        ldw     ra, 4(sp)
        add     r2, r2, r4
        addi    sp, sp, 8
1:      ret

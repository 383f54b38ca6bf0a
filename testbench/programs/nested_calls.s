# A calls B, and B calls C. Each saves ra before its own call overwrites it.
        .include "check.inc"

        .global _start
_start: mov     r16, sp
        movi    r4, 5
        call    A
        expect  r2, 116                 # 5 * 3 + 1 + 100
        sub     r8, r16, sp
        expect  r8, 0
        pass

A:      subi    sp, sp, 4
        stw     ra, 0(sp)
        call    B
        addi    r2, r2, 100
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

B:      subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     r16, 0(sp)
        mov     r16, r4
        call    C
        add     r2, r2, r16
        ldw     r16, 0(sp)
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        ret

C:      add     r2, r4, r4
        addi    r2, r2, 1
        ret

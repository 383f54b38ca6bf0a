# `outer` frees its frame and jumps, so `twice` returns straight to outer's caller.
        .include "check.inc"

        .global _start
_start: mov     r16, sp
        movi    r4, 5
        call    outer
back:   expect  r2, 20
        expect  ra, back
        sub     r8, r16, r3             # twice ran on the stack as its caller's caller left it
        expect  r8, 0
        pass

outer:  subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     fp, 0(sp)
        mov     fp, sp
        call    twice
        mov     r4, r2
        ldw     fp, 0(sp)
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        jmpi    twice

twice:  add     r2, r4, r4
        mov     r3, sp
        ret

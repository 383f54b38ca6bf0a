# finds: stack-overflow
# As recursion.s, but the stack begins at 64 KiB, and 80,000 bytes of frames reach the code.
        .global _start
_start: movia   sp, 0x10000
        movi    r4, 10000
        call    sum
        movia   r8, 50005000
        bne     r2, r8, fail
        movi    r2, 0x600d
fail:   break

sum:    bne     r4, r0, deeper
        movi    r2, 0
        ret
deeper: subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     r16, 0(sp)
        mov     r16, r4
        subi    r4, r4, 1
        call    sum
        add     r2, r2, r16
        ldw     r16, 0(sp)
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        ret

# B keeps a frame record (fp and ra), takes it down, and jumps to C, which returns straight to A.
# AArch64 does the same with stp x29, x30, then ldp and b.
        .global _start
_start: call    A
        movia   r8, 142
        bne     r2, r8, fail
        movi    r2, 0x600d
fail:   break

A:      subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     fp, 0(sp)
        mov     fp, sp
        movi    r4, 20
        call    B
        addi    r2, r2, 100
        ldw     fp, 0(sp)
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        ret

B:      subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     fp, 0(sp)
        mov     fp, sp
        call    twice
        mov     r4, r2
        ldw     fp, 0(sp)               # all of an epilogue but the ret
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        jmpi    C

C:      addi    r2, r4, 2
        ret

twice:  add     r2, r4, r4
        ret

# A leaf calls nothing, so its return address stays in ra and it needs no stack.
        .global _start
_start: movi    r4, 20
        call    twice_plus_two
        movia   r8, 42
        bne     r2, r8, fail
        movi    r2, 0x600d
fail:   break

twice_plus_two:
        add     r2, r4, r4
        addi    r2, r2, 2
        ret

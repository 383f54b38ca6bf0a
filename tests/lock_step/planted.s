_start: movi    r8, 0x100
        movi    r9, 0x5a
        call    leaf
        stb     r9, 1(r8)
        ldw     r10, 0(r8)
        addi    r11, r10, 1
        addi    r12, r11, 1
        movi    r13, 3
again:  subi    r13, r13, 1
        bne     r13, zero, again
        break
leaf:   movi    r2, 1
        movi    r3, 2
        ret

# cores: step f
# Both halves of products, and quotients, which are rounded towards zero.
        .include "check.inc"

        .global _start
_start:
        with_registers mul,               0,  0xffffffff, 0
        with_registers mul,      0xffffffff,  0xffffffff, 1
        with_registers mul,      0x80000000,  0xffffffff, 0x80000000
        with_registers mul,      0x00010001,  0x00010001, 0x00020001
        with_registers mul,      0x12345678,  0x9abcdef0, 0x242d2080
        with_immediate muli,              3,      -32768, 0xfffe8000
        with_immediate muli,     0x00010001,       32767, 0x7fff7fff

        with_registers mulxss,   0xffffffff,  0xffffffff, 0
        with_registers mulxss,   0xffffffff,           1, 0xffffffff
        with_registers mulxss,   0x80000000,  0x80000000, 0x40000000
        with_registers mulxss,   0x7fffffff,  0x80000000, 0xc0000000
        with_registers mulxss,   0x12345678,  0x9abcdef0, 0xf8cc93d6
        with_registers mulxsu,   0xffffffff,  0xffffffff, 0xffffffff
        with_registers mulxsu,            2,  0xffffffff, 1
        with_registers mulxsu,   0xffffffff,           2, 0xffffffff
        with_registers mulxsu,   0x80000000,  0x80000000, 0xc0000000
        with_registers mulxuu,   0xffffffff,  0xffffffff, 0xfffffffe
        with_registers mulxuu,   0xffffffff,           1, 0
        with_registers mulxuu,   0x80000000,           2, 1
        with_registers mulxuu,   0x12345678,  0x9abcdef0, 0x0b00ea4e

        with_registers div,               7,           2, 3
        with_registers div,              -7,           2, -3
        with_registers div,               7,          -2, -3
        with_registers div,              -7,          -2, 3
        with_registers div,               0,          -5, 0
        with_registers div,              -1,           2, 0
        with_registers div,      0x80000000,           1, 0x80000000
        with_registers div,      0x80000000,           2, 0xc0000000
        with_registers div,      0x80000000,  0x80000000, 1
        with_registers div,      0x7fffffff,  0x80000000, 0
        with_registers div,      0x7fffffff,          -1, 0x80000001
        with_registers divu,              7,           2, 3
        with_registers divu,     0xffffffff,           1, 0xffffffff
        with_registers divu,     0xffffffff,  0xffffffff, 1
        with_registers divu,     0xfffffffe,  0xffffffff, 0
        with_registers divu,     0x80000000,  0xffffffff, 0
        with_registers divu,     0xffffffff,  0x80000000, 1
        with_registers divu,     0xffffffff,          10, 429496729

        # Back to back, each on the result before.
        movi    r8, 1000
        movi    r9, 7
        div     r8, r8, r9
        divu    r8, r8, r9
        mul     r8, r8, r8
        div     r10, r8, r9
        div     r11, r9, r9
        add     r10, r10, r11
        expect  r10, 58
        pass

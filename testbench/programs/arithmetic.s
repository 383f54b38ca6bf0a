# Addition, subtraction and the logical operations, at their corners.
        .include "check.inc"

        .global _start
_start:
        with_registers add,               0,           0, 0
        with_registers add,      0x7fffffff,           1, 0x80000000
        with_registers add,      0xffffffff,           1, 0
        with_registers add,      0x80000000,  0x80000000, 0
        with_registers add,      0x0000ffff,           1, 0x00010000
        with_registers add,      0xffffffff,  0xffffffff, 0xfffffffe
        with_immediate addi,              0,       32767, 0x00007fff
        with_immediate addi,              0,      -32768, 0xffff8000
        with_immediate addi,     0x80000000,          -1, 0x7fffffff
        with_immediate addi,     0xffffffff,           1, 0
        with_registers sub,               0,           1, 0xffffffff
        with_registers sub,      0x80000000,           1, 0x7fffffff
        with_registers sub,               0,  0x80000000, 0x80000000
        with_registers sub,      0x7fffffff,  0xffffffff, 0x80000000
        with_registers sub,      0x12345678,  0x12345678, 0

        with_registers and,      0xff00ff00,  0xf0f0f0f0, 0xf000f000
        with_registers or,       0xff00ff00,  0xf0f0f0f0, 0xfff0fff0
        with_registers xor,      0xff00ff00,  0xf0f0f0f0, 0x0ff00ff0
        with_registers nor,      0xff00ff00,  0xf0f0f0f0, 0x000f000f
        with_registers nor,               0,           0, 0xffffffff

        # A logical immediate has zeros in its other half.
        with_immediate andi,     0xffffffff,      0x8000, 0x00008000
        with_immediate andi,     0xff00ff00,      0xf0f0, 0x0000f000
        with_immediate ori,               0,      0x8000, 0x00008000
        with_immediate ori,      0xff00ff00,      0xf0f0, 0xff00fff0
        with_immediate xori,     0xffffffff,      0xffff, 0xffff0000
        with_immediate xori,     0xff00ff00,      0xf0f0, 0xff000ff0
        with_immediate andhi,    0xffffffff,      0x8001, 0x80010000
        with_immediate andhi,    0xff00ff00,      0xf0f0, 0xf0000000
        with_immediate orhi,     0xff00ff00,      0xf0f0, 0xfff0ff00
        with_immediate xorhi,    0xff00ff00,      0xf0f0, 0x0ff0ff00

        # r0 keeps nothing, not even for the next instruction.
        movi    r8, 5
        add     zero, r8, r8
        add     r10, zero, zero
        addi    zero, r8, 1
        or      r10, r10, zero
        sub     r8, r8, r8
        bne     r10, r8, wrong

        # The newest of several results in flight is the one that counts.
        movi    r8, 1
        movi    r8, 2
        movi    r8, 3
        add     r8, r8, r8
        add     r8, r8, r8
        expect  r8, 12

        # No two registers are one.
        .set    noat
        .set    nobreak
        .irp    n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,28,29,30,31
        movi    r\n, \n
        .endr
        .irp    n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,28,29,30,31
        subi    r\n, r\n, \n
        bne     r\n, zero, wrong
        .endr
        pass
wrong:  fail

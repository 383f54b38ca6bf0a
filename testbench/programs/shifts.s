# Shifts and rotates by 0, 1, 31 and between. Only five bits of a register count.
        .include "check.inc"

        .global _start
_start:
        with_registers sll,      0x80000001,           0, 0x80000001
        with_registers sll,      0x80000001,           1, 0x00000002
        with_registers sll,      0x12345679,          31, 0x80000000
        with_registers sll,      0x12345678,          32, 0x12345678
        with_registers sll,      0x12345678,  0xffffffe4, 0x23456780
        with_immediate slli,     0x80000001,           0, 0x80000001
        with_immediate slli,     0x12345678,          12, 0x45678000
        with_immediate slli,     0xffffffff,          31, 0x80000000

        with_registers srl,      0x80000001,           0, 0x80000001
        with_registers srl,      0x80000001,           1, 0x40000000
        with_registers srl,      0x80000000,          31, 1
        with_registers srl,      0x87654321,          36, 0x08765432
        with_immediate srli,     0x80000001,           0, 0x80000001
        with_immediate srli,     0x87654321,          12, 0x00087654
        with_immediate srli,     0xffffffff,          31, 1

        with_registers sra,      0x80000001,           0, 0x80000001
        with_registers sra,      0x80000001,           1, 0xc0000000
        with_registers sra,      0x80000000,  0xffffffff, 0xffffffff
        with_registers sra,      0x7fffffff,          31, 0
        with_registers sra,      0x87654321,          36, 0xf8765432
        with_immediate srai,     0x80000001,           0, 0x80000001
        with_immediate srai,     0x87654321,          12, 0xfff87654
        with_immediate srai,     0x47654321,          12, 0x00047654
        with_immediate srai,     0x80000000,          31, 0xffffffff

        with_registers rol,      0x80000001,           0, 0x80000001
        with_registers rol,      0x80000001,           1, 0x00000003
        with_registers rol,      0x80000001,          31, 0xc0000000
        with_registers rol,      0x12345678,          40, 0x34567812
        with_immediate roli,     0x80000001,           0, 0x80000001
        with_immediate roli,     0x12345678,          12, 0x45678123
        with_immediate roli,     0x00000002,          31, 1

        with_registers ror,      0x80000001,           0, 0x80000001
        with_registers ror,      0x80000001,           1, 0xc0000000
        with_registers ror,      0x80000001,          31, 0x00000003
        with_registers ror,      0x12345678,          40, 0x78123456

        movi    r8, 3
        sll     r8, r8, r8              # one register as value, count and result
        expect  r8, 24
        pass

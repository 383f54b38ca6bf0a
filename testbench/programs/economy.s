# cores: e
# finds: misaligned-access
# What Nios II/e lacks: multiply, divide, alignment checks, and `exception` and `badaddr`.
        .include "check.inc"
        .include "handler.inc"

        .global _start
_start: movi    r8, 6
        movi    r10, 5
        .irp    op, mul, mulxss, mulxsu, mulxuu, div, divu
        \op     r10, r8, r8
        raised
        .endr
        muli    r10, r8, 3
last:   expect  r10, 5
        expect_control exception, 0

        # Address bits below the size are dropped.
        movia   r16, word
        ldw     r10, 3(r16)
        expect  r10, 0x11223344
        ldhu    r10, 3(r16)
        expect  r10, 0x1122
        sth     r8, 1(r16)
        expect_word word, 0x11220006
        movia   r8, landed + 3
        jmp     r8
        fail
landed: expect_word seen_ea, last
        expect_control badaddr, 0
        pass

        .data
word:   .word   0x11223344

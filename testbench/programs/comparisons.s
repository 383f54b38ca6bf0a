# Every comparison and conditional branch, on operands whose signed and unsigned orders differ and
# whose difference overflows.
        .include "check.inc"

        .macro  branches op, taken
        movi    r10, 1
        \op     r8, r9, .Ltaken\@
        movi    r10, 0
.Ltaken\@:
        expect  r10, \taken
        .endm

        .macro  order a, b, equal, less, below
        with_registers cmpeq,  \a, \b, \equal
        with_registers cmpne,  \a, \b, 1-\equal
        with_registers cmplt,  \a, \b, \less
        with_registers cmpge,  \a, \b, 1-\less
        with_registers cmpltu, \a, \b, \below
        with_registers cmpgeu, \a, \b, 1-\below
        branches beq,  \equal
        branches bne,  1-\equal
        branches blt,  \less
        branches bge,  1-\less
        branches bltu, \below
        branches bgeu, 1-\below
        .endm

        .macro  signed_order a, immediate, equal, less
        with_immediate cmpeqi, \a, \immediate, \equal
        with_immediate cmpnei, \a, \immediate, 1-\equal
        with_immediate cmplti, \a, \immediate, \less
        with_immediate cmpgei, \a, \immediate, 1-\less
        .endm

        .macro  unsigned_order a, immediate, below
        with_immediate cmpltui, \a, \immediate, \below
        with_immediate cmpgeui, \a, \immediate, 1-\below
        .endm

        .global _start
_start: order   0,          0,          1, 0, 0
        order   0x80000000, 0x80000000, 1, 0, 0
        order   0,          1,          0, 1, 1
        order   1,          0,          0, 0, 0
        order   0xffffffff, 0,          0, 1, 0
        order   0,          0xffffffff, 0, 0, 1
        order   0x80000000, 0x7fffffff, 0, 1, 0
        order   0x7fffffff, 0x80000000, 0, 0, 1
        order   0x80000000, 0,          0, 1, 0
        order   0xfffffffe, 0xffffffff, 0, 1, 1
        order   0x00010000, 0,          0, 0, 0

        signed_order 0xffffffff, -1,     1, 0
        signed_order 0x0000ffff, -1,     0, 0
        signed_order 0xffff8000, -32768, 1, 0
        signed_order 0xffff7fff, -32768, 0, 1
        signed_order 0x7fffffff, -32768, 0, 0
        signed_order 0x80000000, 32767,  0, 1
        signed_order 32767,      32767,  1, 0

        unsigned_order 0,          0,      0
        unsigned_order 0x0000fffe, 0xffff, 1
        unsigned_order 0x0000ffff, 0xffff, 0
        unsigned_order 0x00010000, 0x8000, 0
        unsigned_order 0xffffffff, 1,      0
        pass

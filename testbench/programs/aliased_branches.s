# Two branches 1,024 bytes apart share a counter of f's predictor. The second reads it at the very
# edge at which the first, held up by a stall, trains it.
        .include "check.inc"

        .global _start
_start: movia   r16, 0xb7de6f5b         # a round's two lowest bits say which branches are taken
        movi    r17, 31
        movi    r18, 0
round:  andi    r8, r16, 1
        andi    r9, r16, 2
        flushd  -4(sp)
first:  bne     r8, zero, landing
        addi    r18, r18, 0x100
        br      landing
        .skip   1024 - 16

landing:
        subi    r17, r17, 1
second: bne     r9, zero, 1f
        addi    r18, r18, 1
1:      srli    r16, r16, 1
        bne     r17, zero, round

        # There are nine zeros in the pattern, none of them at either end.
        expect  r18, 0x909
        .equ    APART, second - first
        movi    r8, 1024
        expect  r8, APART
        pass

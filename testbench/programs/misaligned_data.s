# cores: step f
# finds: misaligned-access
# A misaligned load or store raises cause 6, and touches neither register nor memory.
        .include "check.inc"
        .include "handler.inc"

        .macro  refused op, offset
        \op     r10, \offset(r16)
        raised_cause 6
        expect_control badaddr, words+\offset
        .endm

        .global _start
_start: movia   r16, words
        movi    r10, 5
        .irp    op, ldw, ldwio, stw, stwio
        refused \op, 1
        refused \op, 2
        refused \op, 3
        .endr
        .irp    op, ldh, ldhu, ldhio, ldhuio, sth, sthio
        refused \op, 1
        refused \op, 3
        .endr
        expect  r10, 5
        expect_word words, 0x11223344
        expect_word words+4, 0x55667788
        pass

        .data
words:  .word   0x11223344, 0x55667788

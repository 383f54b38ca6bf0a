# `br` shares its format with the conditional branches, but is taken whatever registers its A and B
# fields name. The assembler always leaves those zero, so they are filled in as the program runs.
        .include "check.inc"

        .macro  br_with_fields a, b
        movia   r16, .Lbranch\@
        ldw     r17, 0(r16)
        orhi    r17, r17, (\a << 11) | (\b << 6)
        stw     r17, 0(r16)
        flushd  0(r16)
        flushi  r16
        flushp
.Lbranch\@:
        br      .Ltaken\@
        fail
.Ltaken\@:
        .endm

        .global _start
_start: movi    r8, -1
        movi    r9, 1
        br_with_fields 8, 9
        br_with_fields 9, 8
        br_with_fields 8, 8
        pass

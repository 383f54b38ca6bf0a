# With no caches these change nothing, but flushp still makes a rewritten instruction take effect.
        .include "check.inc"

        .global _start
_start: movia   r16, word
        movi    r17, 77
        stw     r17, 0(r16)
        flushd  0(r16)
        flushda 1(r16)                  # any byte names its line
        initd   32(r16)
        initda  32(r16)
        flushi  r16
        initi   r16
        flushp
        sync
        expect  r16, word
        ldw     r10, 0(r16)
        expect  r10, 77

        movia   r8, patched
        movia   r9, patch
        ldw     r9, 0(r9)
        stw     r9, 0(r8)
        flushd  0(r8)
        flushi  r8
        flushp
patched:
        movi    r10, 1
        expect  r10, 2
        pass

patch:  movi    r10, 2

        .data
word:   .word   0

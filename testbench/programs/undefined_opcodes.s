# Each blank in the processor guide's two opcode tables traps, whatever the rest of the word holds.
        .include "check.inc"
        .include "handler.inc"

        .global _start
_start: movia   r16, words
        movia   r17, slot
next:   ldw     r8, 0(r16)
        stw     r8, 0(r17)
        flushd  0(r17)
        flushi  r17
        flushp
slot:   nop
        raised
        movia   r8, seen_ea
        stw     zero, 0(r8)
        addi    r16, r16, 4
        movia   r8, no_more
        bne     r16, r8, next
        pass

        .data
words:
        .irp    op, 0x02, 0x09, 0x0a, 0x11, 0x12, 0x19, 0x1a, 0x1d, 0x1f, 0x21, 0x22, 0x29, 0x2a, 0x31, 0x39, 0x3d, 0x3e, 0x3f
        .word   \op, \op | 0xffffffc0
        .endr
        .irp    opx, 0x00, 0x0a, 0x0f, 0x11, 0x15, 0x19, 0x21, 0x22, 0x23, 0x2a, 0x2b, 0x2c, 0x2f, 0x32, 0x33, 0x35, 0x37, 0x38, 0x3c, 0x3d, 0x3e, 0x3f
        .word   (\opx << 11) | 0x3a, (\opx << 11) | 0xfffe07fa
        .endr
no_more:

# Where each jump goes and what it links, and that nothing behind a jump takes effect.
        .include "check.inc"

        .macro  skipped
        addi    r16, r16, 1
        stw     sp, 0(sp)
        trap
        .endm

        .global _start
_start: subi    sp, sp, 4
        stw     zero, 0(sp)
        movi    r16, 0
        movi    ra, 0x124

        br      1f
        skipped
1:      jmpi    1f
        skipped
1:      movia   r8, 1f
        jmp     r8
        skipped
1:      beq     zero, zero, 1f
        skipped
1:      nextpc  r8
here:   expect  r8, here
        expect  ra, 0x124
        expect  r16, 0
        ldw     r8, 0(sp)
        expect  r8, 0

        call    link
called: expect  r2, called
        movia   r8, link
        callr   r8
again:  expect  r2, again
        movia   ra, link                # the target is read before the link is written
        callr   ra
self:   expect  r2, self

        movi    r8, 5
1:      addi    r16, r16, 3
        subi    r8, r8, 1
        bne     r8, zero, 1b
        expect  r16, 15

        # The longest branches: 32764 bytes on from the next instruction, and 32768 back.
        br      far
back:   jmpi    done
        .skip   32760
far:    br      back
done:   pass

link:   mov     r2, ra
        ret

# Calls, prologues, epilogues and returns, with one key interrupt at any moment. The handler makes
# a call of its own on the same stack.
        .include "check.inc"
        .equ    KEYS, 0xff200050

        .section .exceptions, "ax"
handler:
        subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     r8, 0(sp)
        call    count_key
        ldw     r8, 0(sp)
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        subi    ea, ea, 4
        eret
count_key:
        movia   r8, KEYS
        stwio   zero, 12(r8)
        movia   r8, presses
        ldw     et, 0(r8)
        addi    et, et, 1
        stw     et, 0(r8)
        ret

        .text
        .global _start
_start: movia   r8, KEYS
        movi    r9, 1
        stwio   r9, 8(r8)
        movi    r8, 0b10
        wrctl   ienable, r8
        mov     r16, sp
        movi    r4, 5
        wrctl   status, r9

begin:  call    outer
end:    movia   r8, presses
1:      ldw     r9, 0(r8)
        beq     r9, zero, 1b
        expect  r9, 1
        expect  r2, 46                  # (5 * 4 + 3) * 2
        sub     r8, r16, sp
        expect  r8, 0
        pass

outer:  subi    sp, sp, 12
        stw     ra, 8(sp)
        stw     fp, 4(sp)
        stw     r16, 0(sp)
        addi    fp, sp, 4
        movi    r16, 3
        slli    r4, r4, 1
        movia   r8, twice
        callr   r8
        mov     r4, r2
1:      addi    r4, r4, 1
        subi    r16, r16, 1
        bne     r16, zero, 1b
        call    twice
        ldw     r16, 0(sp)
        ldw     fp, 4(sp)
        ldw     ra, 8(sp)
        addi    sp, sp, 12
        ret

twice:  add     r2, r4, r4
        ret

        .data
presses: .word  0

# board: de1-soc
# Resets the keyboard and polls for its answer, then takes scan codes by interrupt.
        .equ PS2, 0xFF200100

        .section .exceptions, "ax"
        subi    sp, sp, 8
        stw     r8, 0(sp)
        stw     r9, 4(sp)
        rdctl   et, ipending
        andi    et, et, 1 << 7
        beq     et, r0, fail
        movia   et, PS2
        ldwio   r8, 0(et)
        andi    r8, r8, 0xff
        ldw     et, cursor(r0)
        ldbu    r9, 0(et)
        bne     r8, r9, fail
        addi    et, et, 1
        stw     et, cursor(r0)
        ldw     r8, 0(sp)
        ldw     r9, 4(sp)
        addi    sp, sp, 8
        subi    ea, ea, 4
        eret

        .text
        .global _start
_start: movia   sp, 0x03FFFFFC
        movia   r16, PS2
        movi    r8, 0xff
        stbio   r8, 0(r16)
        movi    r4, 0xfa                # acknowledged
        call    expect
        movi    r4, 0xaa                # self-test passed
        call    expect

        movi    r8, 1
        stwio   r8, 4(r16)
        movi    r9, 1 << 7
        wrctl   ienable, r9
        wrctl   status, r8
        movia   r9, codes_end
wait:   ldw     r8, cursor(r0)
        bne     r8, r9, wait
        movi    r2, 0x600d
        break
fail:   movi    r2, 0xbad
        break

expect: ldwio   r8, 0(r16)
        andi    r9, r8, 0x8000
        beq     r9, r0, expect
        andi    r8, r8, 0xff
        bne     r8, r4, fail
        ret

        .data
cursor: .word   codes
codes:  .byte   0x12, 0x1c, 0xf0, 0x1c, 0xf0, 0x12      # A
        .byte   0xe0, 0x6b, 0xe0, 0xf0, 0x6b            # left arrow
codes_end:

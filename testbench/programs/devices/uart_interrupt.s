# Receives a line by read interrupts, then sends it back in capitals by write interrupts.
        .equ JTAG_UART, 0x10001000

        .text
        .global _start
_start: br      main

        .org 0x20
handler:
        subi    sp, sp, 12
        stw     r8, 0(sp)
        stw     r9, 4(sp)
        stw     r10, 8(sp)
        rdctl   et, ipending
        andi    et, et, 1 << 8
        beq     et, r0, fail
        movia   et, JTAG_UART
        ldwio   r8, 4(et)
        andi    r9, r8, 1 << 9          # WI
        bne     r9, r0, send

        ldwio   r8, 0(et)
        andi    r9, r8, 0x8000          # RVALID
        beq     r9, r0, fail
        ldw     r9, received(r0)
        stb     r8, line(r9)
        addi    r9, r9, 1
        stw     r9, received(r0)
        andi    r8, r8, 0xff
        movi    r9, '\n'
        bne     r8, r9, leave
        movi    r9, 0b10                # WE in place of RE
        stwio   r9, 4(et)
        br      leave

send:   ldw     r9, sent(r0)
        ldbu    r8, line(r9)
        cmpgei  r10, r8, 'a'
        slli    r10, r10, 5
        sub     r10, r8, r10
        stwio   r10, 0(et)
        addi    r9, r9, 1
        stw     r9, sent(r0)
        movi    r9, '\n'
        bne     r8, r9, leave
        stwio   r0, 4(et)

leave:  ldw     r8, 0(sp)
        ldw     r9, 4(sp)
        ldw     r10, 8(sp)
        addi    sp, sp, 12
        subi    ea, ea, 4
        eret

main:   movia   sp, 0x7FFFFC
        movia   r8, JTAG_UART
        movi    r9, 1
        stwio   r9, 4(r8)
        movi    r8, 1 << 8
        wrctl   ienable, r8
        wrctl   status, r9

        movi    r9, expected_end - expected
wait:   ldw     r8, sent(r0)
        bne     r8, r9, wait
check:  subi    r9, r9, 1
        ldbu    r8, line(r9)
        ldbu    r10, expected(r9)
        bne     r8, r10, fail
        bne     r9, r0, check
        movi    r2, 0x600d
        break
fail:   movi    r2, 0xbad
        break

        .data
received: .word 0
sent:     .word 0
line:     .skip 16
expected: .ascii "nios two\n"
expected_end:

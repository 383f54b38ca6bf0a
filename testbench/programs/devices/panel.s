# board: de10-lite
# When KEY0 has been pressed, shows the switches on the LEDs, and in hexadecimal on the displays.
        .equ IO_BASE, 0xFF200000
        .equ LEDR,    0x00
        .equ HEX3_0,  0x20
        .equ SW,      0x40
        .equ KEY,     0x50

        .text
        .global _start
_start: movia   r16, IO_BASE
down:   ldwio   r8, KEY(r16)
        beq     r8, r0, down
up:     ldwio   r8, KEY + 12(r16)       # this board captures the release
        beq     r8, r0, up
        ldwio   r9, KEY(r16)
        bne     r9, r0, fail
        stwio   r8, KEY + 12(r16)
        ldwio   r8, KEY + 12(r16)
        bne     r8, r0, fail

        ldwio   r8, SW(r16)
        orhi    r9, r8, 0xffff          # there are only ten LEDs
        stwio   r9, LEDR(r16)
        ldwio   r9, LEDR(r16)
        bne     r9, r8, fail

        mov     r10, r16
digit:  andi    r9, r8, 0xf
        ldbu    r9, segments(r9)
        stbio   r9, HEX3_0(r10)
        addi    r10, r10, 1
        srli    r8, r8, 4
        bne     r8, r0, digit

        ldwio   r8, HEX3_0(r16)
        movia   r9, 0x005b776d          # 2A5
        bne     r8, r9, fail
        movi    r2, 0x600d
        break
fail:   movi    r2, 0xbad
        break

        .data
segments:
        .byte   0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07
        .byte   0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71

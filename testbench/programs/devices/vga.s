# Draws a box in the middle of the screen, wherever the controller says that is, with a caption.
# Try it with --screenshot.
        .equ PIXEL_CTRL, 0xFF203020
        .equ CHAR_BUF,   0x09000000
        .equ WIDTH,  32
        .equ HEIGHT, 12

        .text
        .global _start
_start: movia   r16, PIXEL_CTRL
        ldwio   r17, 0(r16)             # the front buffer
        ldhuio  r8, 8(r16)              # columns
        ldhuio  r9, 10(r16)             # rows
        subi    r8, r8, WIDTH           # twice the left margin: its size in bytes
        subi    r9, r9, HEIGHT
        slli    r9, r9, 9
        add     r10, r17, r8
        add     r10, r10, r9

        movi    r9, HEIGHT
row:    movi    r8, WIDTH
column: subi    r8, r8, 1
        add     r11, r8, r8
        add     r11, r11, r10
        ori     r12, r8, 0x8000         # red, with more blue to the right
        sthio   r12, 0(r11)
        bne     r8, r0, column
        addi    r10, r10, 1024
        subi    r9, r9, 1
        bne     r9, r0, row

        movia   r8, caption
        movia   r9, CHAR_BUF + 29 * 128 + 37
letter: ldbu    r10, 0(r8)
        stbio   r10, 0(r9)
        addi    r8, r8, 1
        addi    r9, r9, 1
        bne     r10, r0, letter

        movia   r8, 0x08000000 + 125 * 1024 + 175 * 2   # the box's last pixel
        ldhuio  r9, 0(r8)
        movui   r10, 0x801f
        bne     r9, r10, fail
        ldhuio  r9, 2(r8)
        bne     r9, r0, fail

        movi    r8, 1                   # a swap waits for the end of the frame, which is far off
        stwio   r8, 0(r16)
        ldwio   r8, 12(r16)
        andi    r8, r8, 1
        beq     r8, r0, fail
        ldwio   r8, 0(r16)
        bne     r8, r17, fail
        movi    r2, 0x600d
        break
fail:   movi    r2, 0xbad
        break

        .data
caption: .asciz "NiosII"

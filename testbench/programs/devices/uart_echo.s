# board: de2-115
# Echoes a line by polling, and adds up its digits.
        .equ JTAG_UART_BASE, 0x10001000

        .text
        .global _start
_start: movia   sp, 0x7FFFFC
        movia   r16, JTAG_UART_BASE
        movi    r17, 0
next:   call    GetChar
        mov     r4, r2
        call    PutChar
        subi    r2, r2, '0'
        blt     r2, r0, done
        add     r17, r17, r2
        br      next

done:   movi    r8, 45
        bne     r17, r8, fail
        movi    r2, 0x600d
        break
fail:   movi    r2, 0xbad
        break

GetChar:
        ldwio   r2, 0(r16)
        andi    r3, r2, 0x8000
        beq     r3, r0, GetChar
        andi    r2, r2, 0xff
        ret

PutChar:
        ldwio   r3, 4(r16)
        andhi   r3, r3, 0xffff
        beq     r3, r0, PutChar
        stbio   r4, 0(r16)
        ret

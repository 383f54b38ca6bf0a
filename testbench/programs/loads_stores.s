# Every load and store on every byte lane, in its plain and its io form.
        .include "check.inc"

        .macro  loads op, offset, value
        \op     r10, \offset(r16)
        expect  r10, \value
        \op\()io r11, \offset(r16)
        expect  r11, \value
        .endm

        .macro  stores_one op, offset, word
        stw     r19, 0(r17)
        \op     r18, \offset(r17)
        ldw     r10, 0(r17)
        expect  r10, \word
        .endm

        .macro  stores op, offset, word
        stores_one \op, \offset, \word
        stores_one \op\()io, \offset, \word
        .endm

        .global _start
_start: movia   r16, pattern
        loads   ldw,  0, 0x80ff7f01
        loads   ldw,  4, 0x7e02fd83
        loads   ldh,  0, 0x00007f01
        loads   ldh,  2, 0xffff80ff
        loads   ldh,  4, 0xfffffd83
        loads   ldh,  6, 0x00007e02
        loads   ldhu, 2, 0x000080ff
        loads   ldhu, 4, 0x0000fd83
        loads   ldb,  0, 0x00000001
        loads   ldb,  1, 0x0000007f
        loads   ldb,  2, 0xffffffff
        loads   ldb,  3, 0xffffff80
        loads   ldb,  4, 0xffffff83
        loads   ldb,  5, 0xfffffffd
        loads   ldb,  6, 0x00000002
        loads   ldb,  7, 0x0000007e
        loads   ldbu, 2, 0x000000ff
        loads   ldbu, 3, 0x00000080
        loads   ldbu, 4, 0x00000083
        loads   ldbu, 5, 0x000000fd

        # The offset is signed, and only the sum has to be aligned.
        movia   r16, pattern + 32768
        loads   ldw, -32768, 0x80ff7f01
        movia   r16, pattern - 32767
        loads   ldw, 32767, 0x80ff7f01

        movia   r17, target
        movia   r18, 0xa1b2c3d4
        movia   r19, 0x11223344
        stores  stw, 0, 0xa1b2c3d4
        stores  sth, 0, 0x1122c3d4
        stores  sth, 2, 0xc3d43344
        stores  stb, 0, 0x112233d4
        stores  stb, 1, 0x1122d444
        stores  stb, 2, 0x11d43344
        stores  stb, 3, 0xd4223344
        ldw     r10, -4(r17)
        expect  r10, 0x7e02fd83
        ldw     r10, 4(r17)
        expect  r10, 0x55555555

        # A loaded value as the next address, and as the next store's data.
        stw     r17, 0(r17)
        ldw     r10, 0(r17)
        ldw     r10, 0(r10)
        ldw     r10, 4(r10)
        stw     r10, 0(r17)
        ldw     r11, 0(r17)
        expect  r11, 0x55555555

        ldw     zero, 0(r17)
        stw     zero, 0(r17)
        ldw     r11, 0(r17)
        sub     r10, r10, r10
        beq     r11, r10, 1f
        fail
1:      pass

        .data
pattern: .byte  0x01, 0x7f, 0xff, 0x80, 0x83, 0xfd, 0x02, 0x7e
target: .word   0, 0x55555555

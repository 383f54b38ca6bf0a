# The other files here are what the GNU tools make of this one: see ../record-samples.sh.
        .section .reset, "ax"
        br      _start

        .section .exceptions, "ax"
handler:
        eret

        .text
        .global _start
        .type   _start, @function
_start: movia   r4, greeting
        call    leaf
        break
        .size   _start, . - _start

        .type   table, @object
table:  .word   0x11223344, 0
        .size   table, 8

leaf:   ret

        .data
        .global greeting
greeting:
        .ascii  "hello"

        .section .bss
        .balign 4
buffer: .skip   64

        .equ    LEDS, 0xff200000

.include "nios_macros.s"
.equ SIZE, (1 << 4) + 0b11 * ~-2 % 010
.section .reset, "ax"
  br _start
.section .exceptions, "ax", @progbits
  rdctl et, ipending  # comment
  eret
.text
.global _start
.type _start, @function
_start: movia r2, text; ldw r3, %gprel(small)(gp) /* comment */
1: orhi r4, r0, %hiadj(2f)
  ldbio r5, %lo(2f)(r4)
  bgt r2, r3, 1b
  custom 1, c2, r3, c4
.size _start, . - _start
.org 0x40
2: break
.section .sdata
small: .word 2b - 1b, text
.data
text: .asciz "a\n\x41\101"
.balign 8, 0xff
.fill 2, 2, 0x1234
.float 1.5
.skip SIZE
.comm shared, 8, 4
.lcomm own, 4
.end

; A leading semicolon selects this dialect.
.equ LEDS, 0x2000
main: addi t0, zero, 5 ; comment
  stw t0, LEDS+4(zero)
  call leaf
  break
leaf: add v0, a0, s1
  ret
font: .word 0xfc, 0x60

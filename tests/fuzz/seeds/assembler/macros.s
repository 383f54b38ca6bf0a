.macro push first, rest:vararg
  subi sp, sp, 4
  stw \first, 0(sp)
  .ifnb \rest
  push \rest
  .endif
.endm
.macro wait count=3, r:req
  movi \r, \count
again\@: subi \r, \r, 1
  bne \r, zero, again\@
.endm
_start: push ra, r16, fp
  wait r=r2
.irp n, 2, 3
  mov r\n, r0
.endr
.irpc c, 12
  .byte \c
.endr
.rept 2
.if 2 & 1
  .byte 0
.elseif 1 < 2
  .hword 'a'
.else
  .error "never"
.endif
.endr
.purgem push

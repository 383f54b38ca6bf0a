# outer calls inner without saving ra. Leave this file as it is.
        .global _start
_start: movi    r4, 3
        call    outer
        break

outer:  call    inner
        addi    r2, r2, 1
        ret

inner:  add     r2, r4, r4
        ret

# A call and its return. The nops stand where the pipeline fetches ahead, to keep the figures plain.
        .global _start
_start: movi    r4, 5
        call    quadruple
        addi    r2, r2, 1
        nop
        nop
        nop
        break

quadruple:
        add     r2, r4, r4
        add     r2, r2, r2
        ret
        nop
        nop

# Twelve subroutines, each of which calls the next: twelve returns, all to different places.
        .global _start
_start: call    1f
        break

        .rept   11
1:      subi    sp, sp, 4
        stw     ra, 0(sp)
        call    1f
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        addi    r2, r2, 1
        ret
        .endr

1:      movi    r2, 1
        ret

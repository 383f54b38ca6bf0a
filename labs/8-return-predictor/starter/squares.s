# Adds up the squares of 1 to 50, with two levels of call for each.
        .global _start
_start: movi    r16, 50
        movi    r17, 0
again:  mov     r4, r16
        mov     r5, r17
        call    add_square
        mov     r17, r2
        subi    r16, r16, 1
        bne     r16, r0, again
        break

# r2 = r5 + r4 * r4
add_square:
        subi    sp, sp, 4
        stw     ra, 0(sp)
        call    square
        ldw     ra, 0(sp)
        add     r2, r2, r5
        addi    sp, sp, 4
        ret

square: mul     r2, r4, r4
        ret

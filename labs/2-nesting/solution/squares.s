        .global square_plus_one, sum_of_squares

# r2 = square(r4) + 1
square_plus_one:
        subi    sp, sp, 4
        stw     ra, 0(sp)
        call    square
        addi    r2, r2, 1
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

# r2 = square(r4) + square(r5)
sum_of_squares:
        subi    sp, sp, 8
        stw     ra, 4(sp)
        stw     r5, 0(sp)
        call    square
        ldw     r4, 0(sp)
        stw     r2, 0(sp)               # the slot is free again, and takes the first square
        call    square
        ldw     r8, 0(sp)
        add     r2, r2, r8
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        ret

        .global square_plus_one, sum_of_squares

# r2 = square(r4) + 1
square_plus_one:
        # TODO: this never gets back to its caller.
        call    square
        addi    r2, r2, 1
        ret

# r2 = square(r4) + square(r5)
sum_of_squares:
        # TODO
        ret

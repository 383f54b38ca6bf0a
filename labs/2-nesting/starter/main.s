# Tries your subroutines. The check uses its own copy of this file.
        .global _start, square
_start: movi    r4, 6
        call    square_plus_one
        mov     r16, r2                 # should be 37
        movi    r4, 3
        movi    r5, 4
        call    sum_of_squares
        mov     r17, r2                 # should be 25
        break

# r2 = r4 * r4. Any subroutine may change r2 to r15, and this one does.
square: mul     r2, r4, r4
        .irp    scratch, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15
        movi    \scratch, -1
        .endr
        ret

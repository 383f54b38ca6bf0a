        .global is_even, is_odd, quadruple, sum4_plus_100

# r2 = 1 if r4 is even, else 0
is_even:
        movi    r2, 1
        beq     r4, r0, even_done
        subi    r4, r4, 1
        jmpi    is_odd
even_done:
        ret

# r2 = 1 if r4 is odd, else 0
is_odd:
        movi    r2, 0
        beq     r4, r0, odd_done
        subi    r4, r4, 1
        jmpi    is_even
odd_done:
        ret

# r2 = double(double(r4))
quadruple:
        subi    sp, sp, 4
        stw     ra, 0(sp)
        call    double
        mov     r4, r2
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        jmpi    double

# r2 = sum5(r4, r5, r6, r7, 100)
# It was given no stack argument, so the fifth needs a frame, and the frame needs a call.
sum4_plus_100:
        subi    sp, sp, 8
        stw     ra, 4(sp)
        movi    r8, 100
        stw     r8, 0(sp)
        call    sum5
        ldw     ra, 4(sp)
        addi    sp, sp, 8
        ret

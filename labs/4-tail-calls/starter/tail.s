        .global is_even, is_odd, quadruple, sum4_plus_100

# r2 = 1 if r4 is even, else 0
# TODO: this and is_odd are right, but take a frame for each step. Make them use no stack.
is_even:
        movi    r2, 1
        beq     r4, r0, even_done
        subi    sp, sp, 4
        stw     ra, 0(sp)
        subi    r4, r4, 1
        call    is_odd
        ldw     ra, 0(sp)
        addi    sp, sp, 4
even_done:
        ret

# r2 = 1 if r4 is odd, else 0
is_odd:
        movi    r2, 0
        beq     r4, r0, odd_done
        subi    sp, sp, 4
        stw     ra, 0(sp)
        subi    r4, r4, 1
        call    is_even
        ldw     ra, 0(sp)
        addi    sp, sp, 4
odd_done:
        ret

# r2 = double(double(r4))
# TODO: make the second call a tail call.
quadruple:
        subi    sp, sp, 4
        stw     ra, 0(sp)
        call    double
        mov     r4, r2
        call    double
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        ret

# r2 = sum5(r4, r5, r6, r7, 100)
# TODO: this tail call does damage.
sum4_plus_100:
        movi    r8, 100
        stw     r8, 0(sp)
        jmpi    sum5

        .global fib, sum_loop

# r2 = fib(r4), by recursion: fib(0) = 0, fib(1) = 1, fib(n) = fib(n - 1) + fib(n - 2)
fib:    movi    r8, 2
        bge     r4, r8, recurse
        mov     r2, r4
        ret
recurse:
        subi    sp, sp, 12
        stw     ra, 8(sp)
        stw     r4, 4(sp)
        subi    r4, r4, 1
        call    fib
        stw     r2, 0(sp)
        ldw     r4, 4(sp)
        subi    r4, r4, 2
        call    fib
        ldw     r8, 0(sp)
        add     r2, r2, r8
        ldw     ra, 8(sp)
        addi    sp, sp, 12
        ret

# r2 = 1 + 2 + ... + r4, with no stack; 0 if r4 is 0
sum_loop:
        movi    r2, 0
        beq     r4, r0, done
again:  add     r2, r2, r4
        subi    r4, r4, 1
        bne     r4, r0, again
done:   ret

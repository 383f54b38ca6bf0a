# Recursive Fibonacci, again and again: calls, returns and stack traffic.
        .global _start
_start: movia   sp, 0x10000
again:  movi    r4, 20
        call    fib
        br      again

fib:    cmplti  r2, r4, 2
        beq     r2, zero, recurse
        mov     r2, r4
        ret
recurse:
        subi    sp, sp, 12
        stw     ra, 8(sp)
        stw     r16, 4(sp)
        stw     r17, 0(sp)
        mov     r17, r4
        subi    r4, r4, 1
        call    fib
        mov     r16, r2
        subi    r4, r17, 2
        call    fib
        add     r2, r2, r16
        ldw     r17, 0(sp)
        ldw     r16, 4(sp)
        ldw     ra, 8(sp)
        addi    sp, sp, 12
        ret

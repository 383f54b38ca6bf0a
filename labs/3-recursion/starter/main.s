# Tries your subroutines. The check calls them itself, with other numbers too.
        .global _start
_start: movi    r4, 10
        call    fib
        mov     r16, r2                 # should be 55
        movi    r4, 10000
        call    sum_loop
        mov     r17, r2                 # should be 50005000
        break

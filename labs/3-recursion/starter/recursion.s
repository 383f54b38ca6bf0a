        .global fib, sum_loop

# r2 = fib(r4), by recursion: fib(0) = 0, fib(1) = 1, fib(n) = fib(n - 1) + fib(n - 2)
fib:
        # TODO
        ret

# r2 = 1 + 2 + ... + r4, with no stack; 0 if r4 is 0
sum_loop:
        # TODO
        ret

// bl leaves the return address in x30, so a leaf touches no memory.
        .global _start
_start: mov     x0, #20
        bl      B
        sub     x0, x0, #42             // exit with 0 if the result is right
        mov     x8, #93
        svc     #0

B:      add     x0, x0, #1
        add     x0, x0, x0
        ret

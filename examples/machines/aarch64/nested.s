// The second bl overwrites x30, so B first pushes a frame record.
        .global _start
_start: mov     x0, #20
        bl      B
        sub     x0, x0, #42             // exit with 0 if the result is right
        mov     x8, #93
        svc     #0

B:      stp     x29, x30, [sp, #-16]!
        add     x0, x0, #1
        bl      C
        ldp     x29, x30, [sp], #16
        ret

C:      add     x0, x0, x0
        ret

// The cure for stack_argument.s: B makes room for the argument, so it must call C and clear up after.
        .global _start
_start: mov     x0, #20
        bl      A
        sub     x0, x0, #42             // exit with 0 if the result is right
        mov     x8, #93
        svc     #0

A:      stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        bl      B
        ldp     x29, x30, [sp], #16
        ret

B:      stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        mov     x9, #22
        str     x9, [sp, #-16]!
        bl      C
        mov     sp, x29
        ldp     x29, x30, [sp], #16
        ret

C:      ldr     x9, [sp]                // its ninth argument
        add     x0, x0, x9
        ret

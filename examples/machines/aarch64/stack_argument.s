// finds: caller-frame-overwritten
// B received no stack argument, so a tail call has nowhere to put the one that C takes.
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

B:      mov     x9, #22
        str     x9, [sp]                // where C will look, but A keeps x29 there
        b       C

C:      ldr     x9, [sp]                // its ninth argument
        add     x0, x0, x9
        ret

// B takes its frame record down and jumps to C, which returns straight to A.
        .global _start
_start: mov     x0, #20
        bl      A
        sub     x0, x0, #42             // exit with 0 if the result is right
        mov     x8, #93
        svc     #0

A:      stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        mov     x9, sp
        bl      B
        mov     x10, sp                 // the same as x9
        ldp     x29, x30, [sp], #16
        ret

B:      stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        bl      next
        ldp     x29, x30, [sp], #16     // all of an epilogue but the ret
        b       C

C:      add     x0, x0, x0
        ret

next:   add     x0, x0, #1
        ret

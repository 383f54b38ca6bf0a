// finds: tail-call-frame-leak
// frame_record.s without its ldp: C gets the wrong x30, and B's frame is never freed.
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
        bl      next
        b       C

C:      add     x0, x0, x0
        ret

next:   add     x0, x0, #1
        ret

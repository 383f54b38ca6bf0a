# A handler that notes what it finds and returns to the next instruction, and checks of its notes.

        .section .exceptions, "ax"
        subi    sp, sp, 4
        stw     r8, 0(sp)
        movia   r8, seen_ea
        stw     ea, 0(r8)
        rdctl   et, status
        stw     et, 4(r8)
        rdctl   et, estatus
        stw     et, 8(r8)
        ldw     r8, 0(sp)
        addi    sp, sp, 4
        eret

        .data
seen_ea:        .word 0
seen_status:    .word 0
seen_estatus:   .word 0

        .text
        .macro  expect_word address, value
        movia   r14, \address
        ldw     r14, 0(r14)
        expect  r14, \value
        .endm

        .macro  expect_control name, value
        rdctl   r14, \name
        expect  r14, \value
        .endm

        # The instruction just before this entered the handler.
        .macro  raised
.Lafter\@:
        expect_word seen_ea, .Lafter\@
        .endm

        # The same, on a core with the `exception` register.
        .macro  raised_cause cause
        raised
        expect_control exception, \cause*4
        .endm

# This section goes to the exception address, where the processor jumps on an interrupt.
        .section .exceptions, "ax"
handler:
        subi    sp, sp, 12
        stw     ra, 8(sp)               # the call changes ra, and tick changes r8 and r9
        stw     r8, 4(sp)
        stw     r9, 0(sp)
        call    tick
        ldw     r9, 0(sp)
        ldw     r8, 4(sp)
        ldw     ra, 8(sp)
        addi    sp, sp, 12
        subi    ea, ea, 4               # the interrupted instruction has yet to run
        eret

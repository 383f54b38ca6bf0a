# This section goes to the exception address, where the processor jumps on an interrupt.
        .section .exceptions, "ax"
handler:
        # TODO: the interrupted program must not be able to tell that this ran.
        call    tick
        eret

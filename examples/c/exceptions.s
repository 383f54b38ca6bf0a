# The vectors of a C program that takes interrupts. It must define void handle_interrupt(void).
        .set    noat

        .section .reset, "ax"
        jmpi    __start

# Applies `op` to each register that a C function may change.
        .macro  each_caller_saved op
        .set    slot, 0
        .irp    register, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15, ra
        \op     \register, slot(sp)
        .set    slot, slot + 4
        .endr
        .endm

        .section .exceptions, "ax"
exception:
        rdctl   et, ipending
not_an_interrupt:
        beq     et, zero, not_an_interrupt  # n2sim stops here and names the cause
        subi    sp, sp, 64
        each_caller_saved stw
        call    handle_interrupt
        each_caller_saved ldw
        addi    sp, sp, 64
        subi    ea, ea, 4               # the interrupted instruction has not run yet
        eret

# Forwarding and a stall. The faulty core runs this correctly.
        .global _start
_start: movi    r4, 20
        addi    r5, r4, 1               # r4 is forwarded from E
        stw     r5, 0x100(r0)
        ldw     r6, 0x100(r0)
        add     r2, r6, r5              # waits for the load
        sub     r3, r2, r4
        xor     r7, r3, r5
        break

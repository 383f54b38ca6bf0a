# finds: return-address-overwritten
# Five words are copied into a buffer of four, and the fifth lands on the saved ra. With
# --no-checks the program ends at `intruder`; with --shadow-stack the ret traps before it jumps.
        .global _start
_start: movia   r4, message
        movi    r5, 5
        call    receive
        movi    r2, 0x600d
        break

receive:
        subi    sp, sp, 20
        stw     ra, 16(sp)
        mov     r8, sp
copy:   ldw     r9, 0(r4)
        stw     r9, 0(r8)
        addi    r4, r4, 4
        addi    r8, r8, 4
        subi    r5, r5, 1
        bne     r5, r0, copy
        mov     r4, sp
        call    first_word
        ldw     ra, 16(sp)
        addi    sp, sp, 20
        ret

first_word:
        ldw     r2, 0(r4)
        ret

intruder:
        movi    r2, 0xbad
        break

        .data
message:
        .word   1, 2, 3, 4, intruder

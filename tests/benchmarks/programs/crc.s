# Bitwise CRC-32 of a string: byte loads, shifts, and a branch that goes either way by chance.
        .global _start
_start: movia   sp, 0x10000
        movi    r2, -1
again:  movia   r4, text
        call    crc
        br      again

crc:    movia   r8, 0xedb88320
byte:   ldbu    r5, 0(r4)
        beq     r5, zero, done
        xor     r2, r2, r5
        movi    r6, 8
bit:    andi    r7, r2, 1
        srli    r2, r2, 1
        beq     r7, zero, even
        xor     r2, r2, r8
even:   subi    r6, r6, 1
        bne     r6, zero, bit
        addi    r4, r4, 1
        br      byte
done:   ret

        .data
text:   .asciz  "call writes the link register, and ret loads PC from it"

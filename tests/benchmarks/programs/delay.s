# Blinks an LED, with a delay loop that counts up to 250 million.
        .global _start
_start: movia   r8, 0xff200000
blink:  xori    r9, r9, 1
        stwio   r9, 0(r8)
        call    delay
        br      blink

delay:  movia   r3, 250000000
        mov     r2, zero
count:  addi    r2, r2, 1
        blt     r2, r3, count
        ret

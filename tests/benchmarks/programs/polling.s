# Copies the switches to the LEDs until a key is pressed, which none ever is.
        .global _start
_start: movia   r8, 0xff200000
poll:   ldwio   r9, 0x40(r8)
        stwio   r9, 0(r8)
        ldwio   r10, 0x5c(r8)
        beq     r10, zero, poll
        break

# The delay loop of many a lab program.
        .global _start
_start: movia   r2, 250000000
wait:   subi    r2, r2, 1
        bne     r2, zero, wait
        br      _start

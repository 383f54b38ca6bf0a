# The sum of recursion.s with the total passed down in r5. Nothing is left to do after the
# recursive call, so it becomes a jump, and the stack does not grow.
        .global _start
_start: movi    r4, 10000
        movi    r5, 0
        call    sum
        movia   r8, 50005000
        bne     r2, r8, fail
        movi    r2, 0x600d
fail:   break

sum:    beq     r4, r0, done
        add     r5, r5, r4
        subi    r4, r4, 1
        jmpi    sum
done:   mov     r2, r5
        ret

# The sum of recursion.s as a loop. It is a leaf, so the stack of recursion_overflow.s is ample.
        .global _start
_start: movia   sp, 0x10000
        movi    r4, 10000
        call    sum
        movia   r8, 50005000
        bne     r2, r8, fail
        movi    r2, 0x600d
fail:   break

sum:    movi    r2, 0
        beq     r4, r0, done
next:   add     r2, r2, r4
        subi    r4, r4, 1
        bne     r4, r0, next
done:   ret

# One call and its return, then a nested call that has to save the link register first.
        .global _start
_start: movi    r4, 21
        call    double          # writes the next instruction's address to ra, and jumps
        mov     r4, r2
        call    quadruple
        break                   # r2 is 168

# A leaf: its return address stays in ra.
double: add     r2, r4, r4
        ret                     # loads PC from ra

# Its own calls overwrite ra, so it keeps a copy on the stack.
quadruple:
        subi    sp, sp, 4
        stw     ra, 0(sp)
        call    double
        mov     r4, r2
        ldw     ra, 0(sp)
        addi    sp, sp, 4
        jmpi    double          # a tail call: double returns straight to _start

# A self-checking program passes by reaching `break` with 0x600d in r2. A check that fails breaks
# on the spot, so the summary names its line. Checks use r15; the table rows also use r8 to r10.

        .macro  pass
        movi    r2, 0x600d
        break
        .endm

        .macro  fail
        movi    r2, 0xbad
        break
        .endm

        .macro  expect register, value
        movia   r15, \value
        beq     \register, r15, .Lequal\@
        fail
.Lequal\@:
        .endm

        .macro  with_registers op, a, b, result
        movia   r8, \a
        movia   r9, \b
        \op     r10, r8, r9
        expect  r10, \result
        .endm

        .macro  with_immediate op, a, immediate, result
        movia   r8, \a
        \op     r10, r8, \immediate
        expect  r10, \result
        .endm

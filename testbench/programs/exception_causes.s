# cores: step f
# The cause of each exception, and that the instruction which raised it changed nothing.
        .include "check.inc"
        .include "handler.inc"

        .global _start
_start: trap
        raised_cause 3
        rdprs   r10, r8, 0
        raised_cause 5

        movi    r10, 5
        movia   r8, 0x80000000
        movi    r9, -1
        div     r10, r8, zero
        raised_cause 8
        divu    r10, r8, zero
        raised_cause 8
        div     r10, r8, r9
        raised_cause 8
        expect  r10, 5
        expect_control badaddr, 0

        movia   r8, wrong + 1
        jmp     r8
        raised_cause 7
        expect_control badaddr, wrong+1
        movi    ra, 0x124
        movia   r8, wrong + 2
        callr   r8
        raised_cause 7
        expect_control badaddr, wrong+2
        expect  ra, 0x124
        movia   ea, wrong + 3
        eret
        raised_cause 7
        expect_control badaddr, wrong+3

        trap
        raised_cause 3
        pass
wrong:  fail

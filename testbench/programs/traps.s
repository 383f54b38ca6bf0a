# The exceptions that every core has: trap and illegal instructions.
        .include "check.inc"
        .include "handler.inc"

        .global _start
_start: trap
        raised
        expect_word seen_estatus, 0

        movi    r8, 1
        wrctl   status, r8
        trap    31
        raised
        expect_word seen_status, 0
        expect_word seen_estatus, 1
        expect_control status, 1
        expect_control bstatus, 0

        # There are no shadow register sets.
        movi    r10, 5
        rdprs   r10, r8, 0
        raised
        wrprs   r10, r8
        raised
        expect  r10, 5

        # What comes before an exception is done, and what comes after it is done once.
        movi    r10, 0
        addi    r10, r10, 1
        trap
        addi    r10, r10, 2
        trap
        trap
        addi    r10, r10, 4
        expect  r10, 7
        pass

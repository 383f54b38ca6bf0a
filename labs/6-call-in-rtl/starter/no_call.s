# Needs PC_Temp, but no call.
        .global _start
_start: movi    r4, 21
        add     r2, r4, r4
        break

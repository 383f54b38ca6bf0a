# What each control register keeps of a write, and what eret and bret restore.
        .include "check.inc"

        .macro  keeps name, written, kept
        movia   r8, \written
        wrctl   \name, r8
        rdctl   r10, \name
        expect  r10, \kept
        .endm

        .macro  returns op, link, saved, pie
        movi    r8, \pie
        wrctl   \saved, r8
        movia   \link, .Lback\@
        \op
        fail
.Lback\@:
        rdctl   r10, status
        andi    r10, r10, 1
        expect  r10, \pie
        .endm

        .set    nobreak
        .global _start
_start: .irp    name, status, estatus, bstatus, ienable, ipending, cpuid, exception, badaddr
        rdctl   r10, \name
        expect  r10, 0
        .endr

        keeps   status,    0xffffffff, 1
        keeps   status,    0xfffffffe, 0
        keeps   estatus,   1, 1
        keeps   bstatus,   0, 0
        keeps   bstatus,   1, 1
        keeps   estatus,   0, 0
        keeps   ienable,   0xa5a5a5a5, 0xa5a5a5a5
        keeps   ienable,   0x5a5a5a5a, 0x5a5a5a5a
        keeps   ipending,  0xffffffff, 0
        keeps   cpuid,     0xffffffff, 0
        keeps   exception, 0xffffffff, 0
        keeps   badaddr,   0xffffffff, 0
        rdctl   r10, ienable
        expect  r10, 0x5a5a5a5a

        returns eret, ea, estatus, 1
        returns eret, ea, estatus, 0
        returns bret, ba, bstatus, 1
        returns bret, ba, bstatus, 0

        # ipending is the lines AND ienable, whatever PIE is. The UART can always be written.
        movia   r16, 0xff201000
        movi    r8, 0b10
        stwio   r8, 4(r16)
        keeps   ienable, 0xfffffeff, 0xfffffeff
        rdctl   r10, ipending
        expect  r10, 0
        keeps   ienable, 0xffffffff, 0xffffffff
        rdctl   r10, ipending
        expect  r10, 0x100

        # A break saves status in bstatus and links in ba. This one asks if file 1 is a terminal.
        keeps   ienable, 0, 0
        keeps   status, 1, 1
        movi    r4, 12
        movia   r5, request
        break   1
resumed:
        expect  ba, resumed
        rdctl   r10, bstatus
        expect  r10, 1
        rdctl   r10, status
        expect  r10, 1
        rdctl   r10, estatus
        expect  r10, 0
        rdctl   r10, exception
        expect  r10, 0
        pass

        .data
request: .word  1, 0, 0, 0

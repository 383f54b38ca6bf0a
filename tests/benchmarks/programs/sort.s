# Insertion sort of pseudo-random words: loads, stores and branches that are hard to predict.
        .equ    COUNT, 48
        .global _start
_start: movia   sp, 0x10000
        movia   r16, 2463534242
again:  movia   r17, list
        addi    r18, r17, 4 * COUNT
fill:   slli    r2, r16, 13             # xorshift
        xor     r16, r16, r2
        srli    r2, r16, 17
        xor     r16, r16, r2
        slli    r2, r16, 5
        xor     r16, r16, r2
        stw     r16, 0(r17)
        addi    r17, r17, 4
        bne     r17, r18, fill
        movia   r4, list
        mov     r5, r18
        call    sort
        br      again

sort:   addi    r6, r4, 4
next:   ldw     r7, 0(r6)
        mov     r8, r6
shift:  ldw     r9, -4(r8)
        ble     r9, r7, place
        stw     r9, 0(r8)
        subi    r8, r8, 4
        bne     r8, r4, shift
place:  stw     r7, 0(r8)
        addi    r6, r6, 4
        bne     r6, r5, next
        ret

        .data
list:   .skip   4 * COUNT

# call pushes the return address and ret pops it, even for a leaf.
        .global _start
_start: mov     $20, %edi
        call    B
        lea     -42(%rax), %edi         # exit with 0 if the result is right
        mov     $60, %eax
        syscall

B:      inc     %edi
        lea     (%rdi,%rdi), %eax
        ret

# B jumps to C with its return address on top of the stack, so C returns for it.
        .global _start
_start: mov     $20, %edi
        call    B
        lea     -42(%rax), %edi         # exit with 0 if the result is right
        mov     $60, %eax
        syscall

B:      inc     %edi
        jmp     C

C:      lea     (%rdi,%rdi), %eax
        ret

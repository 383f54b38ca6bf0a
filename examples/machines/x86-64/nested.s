# Each call pushes its own return address, so B has nothing to save.
        .global _start
_start: mov     $20, %edi
        call    B
        lea     -42(%rax), %edi         # exit with 0 if the result is right
        mov     $60, %eax
        syscall

B:      sub     $8, %rsp                # the ABI wants a multiple of 16 at a call
        inc     %edi
        call    C
        add     $8, %rsp
        ret

C:      lea     (%rdi,%rdi), %eax
        ret

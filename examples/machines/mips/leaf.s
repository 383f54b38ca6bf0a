# jal leaves the return address in $ra, so a leaf touches no memory.
        .set    noreorder               # the instruction after a jump runs before it lands
        .global __start
__start:
        jal     B
        li      $a0, 20
        addiu   $a0, $v0, -42           # exit with 0 if the result is right
        li      $v0, 4001
        syscall

B:      addiu   $a0, $a0, 1
        jr      $ra
        addu    $v0, $a0, $a0

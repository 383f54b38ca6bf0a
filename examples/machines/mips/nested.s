# The second jal overwrites $ra, so B saves it first.
        .set    noreorder               # the instruction after a jump runs before it lands
        .global __start
__start:
        jal     B
        li      $a0, 20
        addiu   $a0, $v0, -42           # exit with 0 if the result is right
        li      $v0, 4001
        syscall

B:      addiu   $sp, $sp, -24           # the ABI sets 16 bytes aside for C
        sw      $ra, 20($sp)
        jal     C
        addiu   $a0, $a0, 1
        lw      $ra, 20($sp)
        jr      $ra
        addiu   $sp, $sp, 24

C:      jr      $ra
        addu    $v0, $a0, $a0

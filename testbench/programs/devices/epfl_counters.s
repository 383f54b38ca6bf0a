; board: epfl
; Counts timer interrupts in one word of the LEDs and collects buttons in another,
; then echoes a character.
.equ LEDS,    0x2000
.equ UART,    0x2010
.equ TIMER,   0x2020
.equ BUTTONS, 0x2030

    br    main

interrupt_handler:
    addi  sp, sp, -8
    stw   t0, 0(sp)
    stw   t1, 4(sp)
    rdctl t0, ipending
    andi  t0, t0, 1
    beq   t0, zero, buttons_isr
    stw   zero, TIMER+12(zero)
    ldw   t0, LEDS(zero)
    addi  t0, t0, 1
    stw   t0, LEDS(zero)
    br    leave
buttons_isr:
    ldw   t0, BUTTONS+4(zero)
    stw   zero, BUTTONS+4(zero)
    ldw   t1, LEDS+4(zero)
    or    t1, t1, t0
    stw   t1, LEDS+4(zero)
leave:
    ldw   t0, 0(sp)
    ldw   t1, 4(sp)
    addi  sp, sp, 8
    addi  ea, ea, -4
    eret

main:
    addi  sp, zero, LEDS
    addi  t0, zero, 2999
    stw   t0, TIMER+4(zero)
    addi  t0, zero, 11          ; START, ITO, CONT
    stw   t0, TIMER+8(zero)
    addi  t0, zero, 5           ; the timer and the buttons
    wrctl ienable, t0
    addi  t0, zero, 1
    wrctl status, t0

    addi  t1, zero, 9           ; buttons 0 and 3
wait_for_buttons:
    ldw   t0, LEDS+4(zero)
    bne   t0, t1, wait_for_buttons
    ldw   t0, BUTTONS(zero)     ; button 3 is still down, and so reads 0
    andi  t0, t0, 15
    addi  t1, zero, 7
    bne   t0, t1, fail
    ldw   t0, LEDS(zero)
    beq   t0, zero, fail

wait_for_text:
    ldw   t0, UART+8(zero)
    andi  t0, t0, 1
    beq   t0, zero, wait_for_text
    ldw   t0, UART(zero)
    stw   t0, UART+4(zero)
    addi  t1, zero, 0x21
    bne   t0, t1, fail
    addi  v0, zero, 0x600d
    break
fail:
    addi  v0, zero, 0xbad
    break

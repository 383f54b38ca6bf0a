/* The layout of an assembled program, for comparing with GNU ld. */
SECTIONS {
  .reset 0 : { *(.reset) }
  . = SIZEOF(.exceptions) > 0 ? 0x20 : .;
  .exceptions : { *(.exceptions .exceptions.*) }
  .text : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  .data : { *(.data .data.*) }
  .init_array : { *(.init_array) }
  .fini_array : { *(.fini_array) }
  _gp = DEFINED(_gp) ? _gp : ALIGN(16) + 0x7ff0;
  .sdata : { *(.sdata .sdata.*) }
  PROVIDE(_edata = .);
  .sbss : { *(.sbss .sbss.*) *(.scommon) }
  .bss : { *(.bss .bss.*) *(COMMON) }
  PROVIDE(_end = .);
  /DISCARD/ : { *(.eh_frame) }
}

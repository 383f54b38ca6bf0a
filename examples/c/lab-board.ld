/* Links a C program with newlib for a lab board: RAM at 0, the exception vector at 0x20. */
ENTRY(__start)
EXTERN(__start exit)
GROUP(-lgcc -lc -lnios2)

/* The stack and heap fit a board with 8 MiB. Move them with -Wl,--defsym=__stack=ADDRESS. */
PROVIDE(__stack = 0x800000);
PROVIDE(__heap_start = _end);
PROVIDE(__heap_end = __stack - (__stack - _end) / 4);

SECTIONS
{
  .reset 0 : { KEEP(*(.reset)) }
  .exceptions 0x20 : { KEEP(*(.exceptions .exceptions.*)) }
  .text : { *(.text.start) *(.text .text.*) }
  .init : { KEEP(*(.init)) }
  .fini : { KEEP(*(.fini)) }
  .rodata : { *(.rodata .rodata.*) }
  /* The lists of constructors and destructors end with the words of crtend.o. */
  .ctors : { KEEP(*(EXCLUDE_FILE(*crtend.o) .ctors)) KEEP(*(SORT(.ctors.*))) KEEP(*(.ctors)) }
  .dtors : { KEEP(*(EXCLUDE_FILE(*crtend.o) .dtors)) KEEP(*(SORT(.dtors.*))) KEEP(*(.dtors)) }
  .data : { *(.data .data.*) }

  /* Small variables lie within a 16-bit offset of gp. */
  .sdata : ALIGN(4) {
    _gp = ABSOLUTE(. + 0x8000);
    *(.sdata .sdata.*)
  }
  .bss : ALIGN(4) {
    __bss_start = .;
    *(.sbss .sbss.* .scommon) *(.bss .bss.* COMMON)
    . = ALIGN(8);
    __bss_end = .;
  }
  _end = .;
}

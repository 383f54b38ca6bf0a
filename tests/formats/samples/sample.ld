ENTRY(_start)
SECTIONS
{
  .reset 0 : { *(.reset) }
  .exceptions 0x20 : { *(.exceptions) }
  .text : { *(.text) }
  .data : { *(.data) }
  .bss : { *(.bss) }
}

# Static where the system has them: each shared library adds to the start-up time of every run.
find_library(DW_LIBRARY NAMES libdw.a dw REQUIRED)
find_library(ELF_LIBRARY NAMES libelf.a elf REQUIRED)
find_library(Z_LIBRARY NAMES libz.a z REQUIRED)

add_library(n2sim_formats
  dwarf_lines.cpp elf_file.cpp elf_note.cpp elf_reader.cpp elf_writer.cpp
  formats.cpp inference.cpp memory_images.cpp srecord.cpp)
target_link_libraries(n2sim_formats
  PUBLIC n2sim_program n2sim_assembler
  PRIVATE ${DW_LIBRARY} ${ELF_LIBRARY} ${Z_LIBRARY})

# What is compiled on the user's machine goes into the program as text.
file(GLOB guest CONFIGURE_DEPENDS guest/*)
list(APPEND guest ${PROJECT_SOURCE_DIR}/rtl/backdoor.vlt ${PROJECT_SOURCE_DIR}/rtl/internals.vlt)
set(guest_files "")
foreach(path ${guest})
  file(READ ${path} text)
  cmake_path(GET path FILENAME name)
  string(APPEND guest_files "{\"${name}\", R\"guest(${text})guest\"},\n")
endforeach()

# A cached build is stale once the code that made it has changed.
file(GLOB recipe CONFIGURE_DEPENDS hierarchy.cpp verilog/*.cpp)
set(digests "")
foreach(path ${recipe})
  file(SHA256 ${path} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 digest ${digests})
string(APPEND guest_files "{\"recipe\", \"${digest}\"}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${guest} ${recipe})
configure_file(guest_files.cpp.in guest_files.cpp @ONLY)

add_library(n2sim_hdl
  cache.cpp confinement.cpp design.cpp file_list.cpp hierarchy.cpp process.cpp source_set.cpp
  text.cpp tool_messages.cpp ${CMAKE_CURRENT_BINARY_DIR}/guest_files.cpp
  verilog/build.cpp verilog/glue.cpp verilog/includes.cpp verilog/modules.cpp verilog/screen.cpp
  verilog/tokens.cpp verilog/verilog_design.cpp verilog/watchdog.cpp
  vhdl/entities.cpp vhdl/ghdl.cpp vhdl/vhdl_design.cpp)
target_link_libraries(n2sim_hdl PUBLIC n2sim_program PRIVATE ${CMAKE_DL_LIBS})
# As one unit, these compile in a third of the time.
n2sim_batch(n2sim_hdl 0)
target_compile_options(n2sim_hdl PRIVATE -O1)

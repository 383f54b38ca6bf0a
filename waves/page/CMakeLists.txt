find_package(ZLIB REQUIRED)

# Reads a file of the page, and has CMake run again when it changes.
function(read_page_file path variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# The modules become one, each after those that it imports. So their top-level names must differ.
set(script "")
foreach(module archive draw recording cursor source datapath-layout datapath pipeline lanes
               waveform registers stack flame problems controls main)
  read_page_file(script/${module}.js text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(APPEND script "${text}\n")
endforeach()
read_page_file(page.css style)
read_page_file(page.html html)

string(REGEX MATCH "^(.*)@data@(.*)$" html "${html}")
string(CONFIGURE "${CMAKE_MATCH_1}" before_data @ONLY)
string(CONFIGURE "${CMAKE_MATCH_2}" after_data @ONLY)
configure_file(shell.cpp.in shell.cpp @ONLY)

add_library(n2sim_page archive.cpp code_table.cpp datapath_wires.cpp outcome.cpp page.cpp
  pipeline_rows.cpp signal_tracks.cpp source_finder.cpp stack_history.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/shell.cpp)
n2sim_batch(n2sim_page 0)
target_link_libraries(n2sim_page PUBLIC n2sim_waves PRIVATE ZLIB::ZLIB)

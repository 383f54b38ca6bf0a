# Verilator's own verilate() compiles the run-time library once for each model. This shares it.
set(CMAKE_POLICY_VERSION_MINIMUM 3.10)  # its own file asks for an older CMake
find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})
find_program(VERILATOR verilator HINTS ${VERILATOR_ROOT}/bin REQUIRED)

add_library(verilated ${VERILATOR_ROOT}/include/verilated.cpp
  ${VERILATOR_ROOT}/include/verilated_save.cpp ${VERILATOR_ROOT}/include/verilated_threads.cpp)
target_include_directories(verilated SYSTEM
  PUBLIC ${VERILATOR_ROOT}/include ${VERILATOR_ROOT}/include/vltstd)
target_compile_options(verilated PRIVATE -O2 -w)
target_link_libraries(verilated PUBLIC Threads::Threads)

# Holds GTKWave's FST library, as well as Verilator's own way to it.
find_package(ZLIB REQUIRED)
add_library(verilated_fst ${VERILATOR_ROOT}/include/verilated_fst_c.cpp)
target_compile_options(verilated_fst PRIVATE -O3 -funroll-loops -w)
target_link_libraries(verilated_fst PUBLIC verilated ZLIB::ZLIB)

# For the linter, which needs the headers but not the libraries.
add_custom_target(verilated_headers)

# n2sim_verilate(CLASS TOP module SOURCES ... [OPTIONS ...]) makes the library CLASS, with CLASS.h.
function(n2sim_verilate class)
  cmake_parse_arguments(ARG "" "TOP" "SOURCES;OPTIONS" ${ARGN})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${class})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/JoinSources.cmake)
  add_custom_command(
    OUTPUT ${folder}/all.cc ${folder}/${class}.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${VERILATOR} -O3 --x-assign fast --noassert -Wno-fatal --prefix ${class}
            --top-module ${ARG_TOP} --Mdir ${folder} ${ARG_OPTIONS}
            ${PROJECT_SOURCE_DIR}/rtl/backdoor.vlt ${ARG_SOURCES}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DCLASS=${class} -P ${script}
    DEPENDS ${ARG_SOURCES} ${PROJECT_SOURCE_DIR}/rtl/backdoor.vlt ${script}
    COMMENT "Verilating ${class}"
    VERBATIM)
  add_custom_target(${class}_sources DEPENDS ${folder}/all.cc)
  add_dependencies(verilated_headers ${class}_sources)
  add_library(${class} EXCLUDE_FROM_ALL ${folder}/all.cc)
  add_dependencies(${class} ${class}_sources)
  target_include_directories(${class} SYSTEM PUBLIC ${folder})
  target_compile_options(${class} PRIVATE -w)
  target_link_libraries(${class} PUBLIC verilated)
  if("--sc" IN_LIST ARG_OPTIONS)
    target_link_libraries(${class} PUBLIC PkgConfig::SystemC)
  endif()
endfunction()

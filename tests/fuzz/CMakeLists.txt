# A project of its own, since all the code under test needs clang's instrumentation. See run.sh.
cmake_minimum_required(VERSION 4.4)
project(n2sim_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
add_compile_options(-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=address,undefined,fuzzer)

set(N2SIM_TESTS OFF CACHE BOOL "")
add_subdirectory(../.. n2sim EXCLUDE_FROM_ALL)

add_library(fuzz_support OBJECT check_program.cpp no_host_files.cpp)
target_link_libraries(fuzz_support PUBLIC n2sim_formats)
foreach(target assembler loaders)
  add_executable(fuzz_${target} fuzz_${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE fuzz_support)
endforeach()
add_executable(fuzz_packets fuzz_packets.cpp)
target_link_libraries(fuzz_packets PRIVATE n2sim_gdb_protocol)

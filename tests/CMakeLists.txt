find_package(Catch2 REQUIRED)
include(Catch)

add_library(n2sim_catch support/catch_session.cpp)
target_link_libraries(n2sim_catch PUBLIC n2sim_options Catch2::Catch2)
target_compile_definitions(n2sim_catch PUBLIC N2SIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests are quick to run and slow to compile.
target_compile_options(n2sim_catch PUBLIC -O0)

add_custom_target(tests)

# n2sim_tests(NAME SOURCES ... LIBRARIES ...) makes the Catch2 executable NAME.
function(n2sim_tests name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE n2sim_catch ${ARG_LIBRARIES})
  n2sim_batch(${name} 6)
  add_dependencies(tests ${name})
  catch_discover_tests(${name})
endfunction()

add_subdirectory(isa)
add_subdirectory(assembler)
add_subdirectory(formats)
add_subdirectory(platform)
add_subdirectory(semihosting)
add_subdirectory(benchmarks)

# One executable for all that needs the bench in its own process.
n2sim_tests(simulation_tests SOURCES support/simulation.cpp
  LIBRARIES n2sim_testbench n2sim_formats n2sim_board_io)
add_subdirectory(cores)
add_subdirectory(lock_step)
add_subdirectory(app)
add_subdirectory(waves)
add_subdirectory(page)
add_subdirectory(calls)
add_subdirectory(random)
add_subdirectory(mutation)
add_subdirectory(formal)
add_subdirectory(hdl)
add_subdirectory(user_core)
add_subdirectory(grade)
add_subdirectory(labs)
add_subdirectory(gdb)
add_subdirectory(machines)

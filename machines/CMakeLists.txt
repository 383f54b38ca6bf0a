# n2sim-calls is a program of its own, so that Unicorn and its licence stay out of n2sim.
add_custom_target(machines)
pkg_check_modules(Unicorn IMPORTED_TARGET unicorn>=2)
if(NOT Unicorn_FOUND)
  message(STATUS "n2sim-calls is left out: it needs Unicorn 2 (libunicorn-dev)")
  return()
endif()
find_package(CLI11 REQUIRED)

add_executable(n2sim-calls
  aarch64.cpp address_space.cpp emulation.cpp executable.cpp faults.cpp follower.cpp main.cpp
  mips.cpp processor.cpp report.cpp riscv.cpp subroutines.cpp x86_64.cpp x86_encoding.cpp)
target_link_libraries(n2sim-calls PRIVATE n2sim_reports CLI11::CLI11 PkgConfig::Unicorn)
n2sim_source_options(-O1 main.cpp report.cpp)
set_target_properties(n2sim-calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(n2sim-calls PRIVATE N2SIM_VERSION="${PROJECT_VERSION}")
add_dependencies(machines n2sim-calls)

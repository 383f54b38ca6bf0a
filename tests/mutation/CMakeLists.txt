find_package(CLI11 REQUIRED)
set(N2SIM_MUTANT_SEED 1 CACHE STRING "Chooses the RTL's mutants")
set(N2SIM_MUTANTS 600 CACHE STRING "How many mutants each core gets")

add_library(n2sim_strength EXCLUDE_FROM_ALL mutant_list.cpp stimulus.cpp tally.cpp
  ../support/simulation.cpp)
target_link_libraries(n2sim_strength PUBLIC n2sim_catch n2sim_fuzz n2sim_formats)

add_executable(n2sim_mutate EXCLUDE_FROM_ALL aig.cpp mutate_main.cpp prover.cpp
  ${PROJECT_SOURCE_DIR}/app/workers.cpp)
target_link_libraries(n2sim_mutate PRIVATE n2sim_strength n2sim_reports CLI11::CLI11)

add_executable(n2sim_coverage EXCLUDE_FROM_ALL coverage_main.cpp)
target_link_libraries(n2sim_coverage PRIVATE n2sim_strength)
n2sim_source_options(-O1 aig.cpp tally.cpp)

n2sim_tests(strength_tests SOURCES strength_test.cpp LIBRARIES n2sim_strength)

# The linter's build stops here: it would spend minutes on making these netlists' headers.
if(CMAKE_UNITY_BUILD)
  return()
endif()

file(GLOB prover CONFIGURE_DEPENDS prover/*.*v prover/*.ys)
foreach(core step e f)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${core})
  add_custom_command(
    OUTPUT ${folder}/mutants.v
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-mutants ${folder} ${core} ${N2SIM_MUTANT_SEED}
            ${N2SIM_MUTANTS}
    DEPENDS make-mutants ${prover} ${N2SIM_STEP_RTL} ${N2SIM_PIPELINE_RTL}
    COMMENT "Mutating core ${core}"
    VERBATIM)
  n2sim_verilate(V${core}_mutants TOP core SOURCES ${folder}/mutants.v
    OPTIONS --cc -Wno-lint)
  target_compile_options(V${core}_mutants PRIVATE -O1)
  target_link_libraries(n2sim_mutate PRIVATE V${core}_mutants)
endforeach()
target_sources(n2sim_mutate PRIVATE mutant_cores.cpp)
n2sim_source_options(-O1 mutant_cores.cpp)

add_library(verilated_coverage EXCLUDE_FROM_ALL ${VERILATOR_ROOT}/include/verilated_cov.cpp)
target_compile_options(verilated_coverage PRIVATE -O2 -w)
target_link_libraries(verilated_coverage PUBLIC verilated)

function(verilate_covered name)
  n2sim_verilate(V${name}_covered ${ARGN}
    OPTIONS --cc --coverage-line --coverage-toggle --assert -DN2_ASSERTIONS)
  target_compile_options(V${name}_covered PRIVATE -Og)
  target_link_libraries(V${name}_covered PUBLIC verilated_coverage)
  target_link_libraries(n2sim_coverage PRIVATE V${name}_covered)
endfunction()

verilate_covered(step TOP step_core SOURCES ${N2SIM_STEP_RTL})
verilate_covered(e TOP step_core SOURCES ${N2SIM_STEP_RTL} OPTIONS "-GEconomy=1'b1")
verilate_covered(f TOP pipe_core SOURCES ${N2SIM_PIPELINE_RTL})
verilate_covered(planted TOP step_core
  SOURCES ${N2SIM_STEP_RTL} ${CMAKE_CURRENT_SOURCE_DIR}/planted.sv)
target_sources(n2sim_coverage PRIVATE covered_cores.cpp)

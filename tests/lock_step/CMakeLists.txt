# The RTL with planted faults exists only in the build folder.
set(planted ${CMAKE_CURRENT_BINARY_DIR}/rtl)
foreach(design STEP PIPELINE)
  string(REPLACE ${PROJECT_SOURCE_DIR}/rtl ${planted} planted_${design} "${N2SIM_${design}_RTL}")
endforeach()
set(planted_sources ${planted_STEP} ${planted_PIPELINE})
list(REMOVE_DUPLICATES planted_sources)
add_custom_command(
  OUTPUT ${planted_sources}
  COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR}/rtl -DTO=${planted}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/plant_faults.cmake
  DEPENDS plant_faults.cmake ${N2SIM_STEP_RTL} ${N2SIM_PIPELINE_RTL}
  COMMENT "Planting faults in a copy of the RTL"
  VERBATIM)
add_custom_target(planted_rtl DEPENDS ${planted_sources})

n2sim_verilate(Vstep_planted TOP step_core SOURCES ${planted_STEP} OPTIONS --cc --savable)
n2sim_verilate(Vf_planted TOP pipe_core SOURCES ${planted_PIPELINE} OPTIONS --cc --savable)
add_library(n2sim_planted EXCLUDE_FROM_ALL planted_cores.cpp)
target_link_libraries(n2sim_planted PUBLIC n2sim_testbench PRIVATE Vstep_planted Vf_planted)
foreach(target Vstep_planted Vf_planted n2sim_planted)
  add_dependencies(${target} planted_rtl)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

target_sources(simulation_tests PRIVATE bench_test.cpp planted_faults_test.cpp)
target_link_libraries(simulation_tests PRIVATE n2sim_planted)

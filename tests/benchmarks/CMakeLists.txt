add_executable(n2sim_bench EXCLUDE_FROM_ALL
  baselines.cpp main.cpp process_figures.cpp simulation_speeds.cpp trace_baselines.cpp
  wave_speeds.cpp)
target_link_libraries(n2sim_bench PRIVATE n2sim_testbench n2sim_formats)
target_compile_definitions(n2sim_bench PRIVATE
  N2SIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" N2SIM_COMMAND="$<TARGET_FILE:n2sim>")
add_dependencies(n2sim_bench n2sim)

# The cores with Verilator's own tracing, in each format.
add_library(verilated_vcd EXCLUDE_FROM_ALL ${VERILATOR_ROOT}/include/verilated_vcd_c.cpp)
target_compile_options(verilated_vcd PRIVATE -O2 -w)
target_link_libraries(verilated_vcd PUBLIC verilated)
function(verilate_traced name top sources)
  set(ports_only ${CMAKE_CURRENT_SOURCE_DIR}/ports_only.vlt)
  n2sim_verilate(V${name}_vcd TOP ${top} SOURCES ${ports_only} ${sources} OPTIONS --cc --trace)
  n2sim_verilate(V${name}_fst TOP ${top} SOURCES ${ports_only} ${sources} OPTIONS --cc --trace-fst)
  target_link_libraries(V${name}_vcd PUBLIC verilated_vcd)
  target_link_libraries(V${name}_fst PUBLIC verilated_fst)
  target_link_libraries(n2sim_bench PRIVATE V${name}_vcd V${name}_fst)
endfunction()
verilate_traced(step step_core "${N2SIM_STEP_RTL}")
verilate_traced(f pipe_core "${N2SIM_PIPELINE_RTL}")

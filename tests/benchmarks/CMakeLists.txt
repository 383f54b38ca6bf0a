add_executable(n2sim_bench EXCLUDE_FROM_ALL
  baselines.cpp debugger_speeds.cpp fuzzing_speed.cpp grading_speed.cpp interface_speeds.cpp main.cpp own_core_figures.cpp
  process_figures.cpp qemu_speeds.cpp shell.cpp simulation_speeds.cpp trace_baselines.cpp wave_speeds.cpp workloads.cpp)
target_link_libraries(n2sim_bench PRIVATE n2sim_testbench n2sim_formats)
target_compile_definitions(n2sim_bench PRIVATE
  N2SIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" N2SIM_COMMAND="$<TARGET_FILE:n2sim>")
add_dependencies(n2sim_bench n2sim)

# The cores with Verilator's own tracing, in each format.
add_library(verilated_vcd EXCLUDE_FROM_ALL ${VERILATOR_ROOT}/include/verilated_vcd_c.cpp)
target_compile_options(verilated_vcd PRIVATE -O2 -w)
target_link_libraries(verilated_vcd PUBLIC verilated)
function(verilate_traced name top sources)
  n2sim_verilate(V${name}_vcd TOP ${top} SOURCES ${sources} OPTIONS --cc --trace ${ARGN})
  n2sim_verilate(V${name}_fst TOP ${top} SOURCES ${sources} OPTIONS --cc --trace-fst ${ARGN})
  target_link_libraries(V${name}_vcd PUBLIC verilated_vcd)
  target_link_libraries(V${name}_fst PUBLIC verilated_fst)
  target_link_libraries(n2sim_bench PRIVATE V${name}_vcd V${name}_fst)
endfunction()
set(ports_only ${CMAKE_CURRENT_SOURCE_DIR}/ports_only.vlt)
verilate_traced(step step_core "${ports_only};${N2SIM_STEP_RTL}")
verilate_traced(f pipe_core "${ports_only};${N2SIM_PIPELINE_RTL}")
verilate_traced(step_all step_core "${N2SIM_STEP_RTL}" --trace-max-array 256)
verilate_traced(f_all pipe_core "${N2SIM_PIPELINE_RTL}" --trace-max-array 256)

add_subdirectory(board)
add_subdirectory(calls)
add_subdirectory(semihosting)

# Findings on a program's source lines, free of SystemC so that other machines can have them too.
add_library(n2sim_findings bench/describe.cpp bench/findings.cpp bench/program_machine.cpp)
target_link_libraries(n2sim_findings PUBLIC n2sim_calls n2sim_program)

# backdoor.cpp is first for the linter, which reads these as one unit: Verilator's header cannot
# follow <systemc>.
add_library(n2sim_testbench
  rtl/backdoor.cpp
  bench/bench.cpp bench/bus.cpp bench/divergence_report.cpp bench/faults.cpp
  bench/loop_finder.cpp bench/call_events.cpp bench/nios2_calls.cpp
  bench/recording.cpp bench/run.cpp bench/supervisor.cpp bench/world.cpp
  rtl/design_e.cpp rtl/design_f.cpp rtl/design_step.cpp rtl/designs.cpp
  rtl/pin_level.cpp)
target_link_libraries(n2sim_testbench
  PUBLIC n2sim_board_io n2sim_findings n2sim_model n2sim_semihosting Vstep Ve Vf Vstep_sc Ve_sc Vf_sc)

add_subdirectory(fuzz)
add_subdirectory(hdl)
add_subdirectory(user_core)

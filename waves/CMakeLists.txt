# The linter reads these as one file, in which Verilator's header has to come before SystemC's.
add_library(n2sim_waves rtl_internals.cpp
  background_writer.cpp call_window.cpp cycle_stats.cpp diagram.cpp
  diagram_maker.cpp diagram_svg.cpp diagram_text.cpp
  diagram_wavedrom.cpp fst_writer.cpp konata_log.cpp lanes.cpp pipeline_chart.cpp plain_text.cpp
  stage_tracker.cpp user_internals.cpp vcd_writer.cpp viewer_layouts.cpp wave_outline.cpp
  wave_recorder.cpp wave_writer.cpp)
target_link_libraries(n2sim_waves
  PUBLIC n2sim_user_core PRIVATE verilated_fst Vstep_open Ve_open Vf_open)
n2sim_batch(n2sim_waves 8)
# What draws a few cycles is quicker to run than to optimise.
n2sim_source_options(-O1 diagram_maker.cpp diagram_svg.cpp diagram_text.cpp diagram_wavedrom.cpp
  viewer_layouts.cpp)

add_subdirectory(page)

add_library(n2sim_waves cycle_stats.cpp gtkwave_layout.cpp konata_log.cpp lanes.cpp
  pipeline_chart.cpp stage_tracker.cpp vcd_writer.cpp wave_recorder.cpp)
target_link_libraries(n2sim_waves PUBLIC n2sim_testbench)

add_subdirectory(page)

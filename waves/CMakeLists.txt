add_library(n2sim_waves gtkwave_layout.cpp lanes.cpp vcd_writer.cpp wave_recorder.cpp)
target_link_libraries(n2sim_waves PUBLIC n2sim_testbench)

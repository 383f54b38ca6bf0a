add_library(n2sim_hdl design.cpp)
target_link_libraries(n2sim_hdl PUBLIC n2sim_program)

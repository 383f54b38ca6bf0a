add_library(n2sim_isa isa/disassembler.cpp isa/registers.cpp)
target_link_libraries(n2sim_isa PUBLIC n2sim_options fmt::fmt)

add_subdirectory(platform)

add_library(n2sim_model pins/pipe_module.cpp pins/step_module.cpp tlm/targets.cpp)
target_link_libraries(n2sim_model PUBLIC n2sim_platform PkgConfig::SystemC)

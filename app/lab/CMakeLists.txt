target_sources(n2sim_command_line PRIVATE options.cpp)
target_sources(n2sim-engine PRIVATE catalogue.cpp lab_command.cpp)

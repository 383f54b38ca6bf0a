target_sources(n2sim_command_line PRIVATE options.cpp)

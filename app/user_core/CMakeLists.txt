target_sources(n2sim_command_line PRIVATE options.cpp)
target_sources(n2sim-engine PRIVATE attach.cpp conformance_command.cpp replacement.cpp report.cpp)
target_link_libraries(n2sim-engine PRIVATE n2sim_user_core)

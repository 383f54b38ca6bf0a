target_sources(n2sim_command_line PRIVATE options.cpp)
target_sources(n2sim-engine PRIVATE
  campaign.cpp failure.cpp fuzz_command.cpp program_file.cpp report.cpp)
target_link_libraries(n2sim-engine PRIVATE n2sim_fuzz)

target_sources(n2sim_command_line PRIVATE options.cpp)

# Apart, so that it can be fuzzed without SystemC.
add_library(n2sim_gdb_protocol packet.cpp request.cpp)
target_link_libraries(n2sim_gdb_protocol PUBLIC n2sim_options)
target_link_libraries(n2sim-engine PRIVATE n2sim_gdb_protocol)

target_sources(n2sim-engine PRIVATE
  changes.cpp connection.cpp debugger.cpp gdb_command.cpp injector.cpp monitor_commands.cpp
  server.cpp symbol_file.cpp timeline.cpp traps.cpp)

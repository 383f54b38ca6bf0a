add_executable(n2sim-planted EXCLUDE_FROM_ALL planted_command.cpp $<TARGET_OBJECTS:n2sim-engine>)
get_target_property(command_libraries n2sim-engine LINK_LIBRARIES)
target_link_libraries(n2sim-planted PRIVATE n2sim_planted ${command_libraries})

find_package(nlohmann_json REQUIRED)
n2sim_tests(command_tests SOURCES command_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(command_tests n2sim n2sim-planted)
target_compile_definitions(command_tests PRIVATE
  N2SIM_COMMAND_PATH="$<TARGET_FILE_DIR:n2sim>:$<TARGET_FILE_DIR:n2sim-planted>")

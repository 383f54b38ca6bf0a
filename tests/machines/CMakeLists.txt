find_package(nlohmann_json REQUIRED)

# Not by n2sim_tests(), since a test that lacks a tool must be shown as skipped.
add_executable(machines_tests EXCLUDE_FROM_ALL machines_test.cpp shapes_test.cpp)
n2sim_batch(machines_tests 6)
target_link_libraries(machines_tests PRIVATE n2sim_catch nlohmann_json::nlohmann_json)
target_compile_definitions(machines_tests PRIVATE N2SIM_COMMAND_PATH="$<TARGET_FILE_DIR:n2sim>")
add_dependencies(machines_tests n2sim machines)
add_dependencies(tests machines_tests)
catch_discover_tests(machines_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")

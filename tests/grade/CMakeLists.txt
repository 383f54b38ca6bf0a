find_package(nlohmann_json REQUIRED)
n2sim_tests(grade_tests SOURCES grade_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(grade_tests n2sim)
target_compile_definitions(grade_tests PRIVATE
  N2SIM_COMMAND_PATH="$<TARGET_FILE_DIR:n2sim>" N2SIM_CACHE_DIR="${PROJECT_BINARY_DIR}/cache")

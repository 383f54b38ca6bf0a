find_package(nlohmann_json REQUIRED)
n2sim_tests(user_core_tests SOURCES mistakes_test.cpp ports_test.cpp user_core_test.cpp
  vhdl_core_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(user_core_tests n2sim)
target_compile_definitions(user_core_tests PRIVATE
  N2SIM_COMMAND_PATH="$<TARGET_FILE_DIR:n2sim>" N2SIM_TEST_CACHE="${PROJECT_BINARY_DIR}/cache")

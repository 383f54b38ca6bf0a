find_package(nlohmann_json REQUIRED)
n2sim_tests(grade_tests
  SOURCES cases_test.cpp lab_file_test.cpp recursion_test.cpp reports_test.cpp rtl_cases_test.cpp
    submissions_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(grade_tests n2sim)
target_compile_definitions(grade_tests PRIVATE
  N2SIM_COMMAND_PATH="$<TARGET_FILE_DIR:n2sim>" N2SIM_CACHE_DIR="${PROJECT_BINARY_DIR}/cache")

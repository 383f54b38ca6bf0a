n2sim_tests(lab_tests SOURCES command_test.cpp course_test.cpp)
add_dependencies(lab_tests n2sim)
target_compile_definitions(lab_tests PRIVATE
  N2SIM_COMMAND_PATH="$<TARGET_FILE_DIR:n2sim>" N2SIM_CACHE_DIR="${PROJECT_BINARY_DIR}/cache")

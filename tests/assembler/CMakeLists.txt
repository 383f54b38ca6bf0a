n2sim_tests(assembler_tests
  SOURCES diagnostics_test.cpp images_test.cpp program_test.cpp
  LIBRARIES n2sim_assembler)

target_sources(simulation_tests PRIVATE
  causes_test.cpp habits_test.cpp mutation_test.cpp other_machine_test.cpp)
target_sources(command_tests PRIVATE call_options_test.cpp)

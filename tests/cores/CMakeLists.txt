target_sources(simulation_tests PRIVATE programs_test.cpp random_program.cpp timing_test.cpp)

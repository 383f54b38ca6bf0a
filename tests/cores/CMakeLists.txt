target_sources(simulation_tests PRIVATE call_hardware_test.cpp programs_test.cpp random_program.cpp timing_test.cpp)

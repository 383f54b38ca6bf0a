target_sources(simulation_tests PRIVATE call_hardware_test.cpp programs_test.cpp timing_test.cpp)

target_sources(command_tests PRIVATE diagram_test.cpp trace_test.cpp)

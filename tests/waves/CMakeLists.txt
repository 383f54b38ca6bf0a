target_sources(command_tests PRIVATE vcd_test.cpp)

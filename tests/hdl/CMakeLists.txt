n2sim_tests(hdl_tests SOURCES sources_test.cpp verilog_test.cpp vhdl_test.cpp LIBRARIES n2sim_hdl)
target_compile_definitions(hdl_tests PRIVATE N2SIM_TEST_CACHE="${PROJECT_BINARY_DIR}/cache")

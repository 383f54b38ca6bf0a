n2sim_tests(platform_tests
  SOURCES devices_test.cpp board_test.cpp script_reader_test.cpp display_test.cpp
  LIBRARIES n2sim_board_io)

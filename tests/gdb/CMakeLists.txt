target_sources(command_tests PRIVATE gdb_test.cpp)
target_link_libraries(command_tests PRIVATE fmt::fmt)

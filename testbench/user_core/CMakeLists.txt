add_library(n2sim_user_core
  bus_checker.cpp bus_transfers.cpp checkers.cpp conformance.cpp cycle_checker.cpp exercises.cpp
  follower.cpp follower_messages.cpp harness.cpp open_core.cpp origin.cpp port_map.cpp presets.cpp
  retirement_accesses.cpp retirement_checker.cpp trials.cpp user_core.cpp)
target_include_directories(n2sim_user_core SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(n2sim_user_core PUBLIC n2sim_hdl n2sim_testbench PRIVATE n2sim_formats)
# Vectors would read back as a whole what has just been stored in parts, which stalls the host.
target_compile_options(n2sim_user_core PRIVATE -O2 -fno-tree-vectorize)
n2sim_batch(n2sim_user_core 0)
# In so large a unit, GCC would stop inlining before it came to the checkers' loops. The linter
# does not take the option.
if(NOT CMAKE_UNITY_BUILD)
  target_compile_options(n2sim_user_core PRIVATE --param=inline-unit-growth=100)
endif()

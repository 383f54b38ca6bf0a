add_executable(n2sim_bench EXCLUDE_FROM_ALL
  baselines.cpp main.cpp process_figures.cpp simulation_speeds.cpp)
target_link_libraries(n2sim_bench PRIVATE n2sim_testbench n2sim_formats)
target_compile_definitions(n2sim_bench PRIVATE
  N2SIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" N2SIM_COMMAND="$<TARGET_FILE:n2sim>")
add_dependencies(n2sim_bench n2sim)

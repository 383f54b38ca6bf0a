find_package(CLI11 REQUIRED)

add_executable(n2sim
  assemble_command.cpp json_report.cpp load.cpp main.cpp options.cpp outputs.cpp
  replay_outputs.cpp session.cpp simulate_command.cpp terminal.cpp text_report.cpp viewer.cpp)
target_link_libraries(n2sim PRIVATE n2sim_page n2sim_formats n2sim_board_io CLI11::CLI11)
set_source_files_properties(options.cpp PROPERTIES
  COMPILE_DEFINITIONS N2SIM_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1)
set_target_properties(n2sim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_sources(n2sim_command_line PRIVATE options.cpp)

# Its time goes into assembling and simulating, which are in other targets.
add_library(n2sim_grader OBJECT
  answers.cpp case_reader.cpp lab.cpp lab_fields.cpp lab_reader.cpp submission.cpp
  causes.cpp judge.cpp lineage.cpp recursion.cpp referee.cpp stage.cpp
  grade_command.cpp link.cpp marks.cpp program_case.cpp reports.cpp rtl_case.cpp
  rtl_sources.cpp)
if(NOT CMAKE_UNITY_BUILD)  # a line at a time: each has its own heavy headers
  set_target_properties(n2sim_grader PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
endif()
target_compile_options(n2sim_grader PRIVATE -O1)
target_include_directories(n2sim_grader SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(n2sim_grader PRIVATE n2sim_fuzz n2sim_page n2sim_reports n2sim_user_core)
target_link_libraries(n2sim-engine PRIVATE n2sim_grader)

target_sources(n2sim_command_line PRIVATE options.cpp)

# Its time goes into assembling and simulating, which are in other targets.
add_library(n2sim_grader OBJECT
  answers.cpp case_reader.cpp lab.cpp lab_fields.cpp lab_reader.cpp submission.cpp
  causes.cpp judge.cpp lineage.cpp recursion.cpp referee.cpp stage.cpp
  grade_command.cpp link.cpp marks.cpp program_case.cpp reports.cpp rtl_case.cpp
  rtl_sources.cpp)
n2sim_batch(n2sim_grader 6)
target_compile_options(n2sim_grader PRIVATE -O1)
target_include_directories(n2sim_grader SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(n2sim_grader PRIVATE n2sim_fuzz n2sim_page n2sim_reports n2sim_user_core)
target_link_libraries(n2sim-engine PRIVATE n2sim_grader)

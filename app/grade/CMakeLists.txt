target_sources(n2sim_command_line PRIVATE options.cpp)

# RTL cases build on our own RTL, which goes into the program as text.
file(GLOB rtl CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/*/*.sv)
set(built_in_rtl "")
foreach(path ${rtl})
  file(READ ${path} text)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/rtl OUTPUT_VARIABLE name)
  string(APPEND built_in_rtl "{\"${name}\", R\"rtl(${text})rtl\"},\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rtl})
configure_file(built_in_rtl.cpp.in built_in_rtl.cpp @ONLY)

# Its time goes into assembling and simulating, which are in other targets.
add_library(n2sim_grader OBJECT
  answers.cpp case_reader.cpp lab.cpp lab_fields.cpp lab_reader.cpp submission.cpp
  causes.cpp judge.cpp lineage.cpp recursion.cpp referee.cpp stage.cpp
  grade_command.cpp link.cpp marks.cpp program_case.cpp reports.cpp rtl_case.cpp
  rtl_sources.cpp ${CMAKE_CURRENT_BINARY_DIR}/built_in_rtl.cpp)
if(NOT CMAKE_UNITY_BUILD)  # a line at a time: each has its own heavy headers
  set_target_properties(n2sim_grader PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
endif()
target_compile_options(n2sim_grader PRIVATE -O1)
target_include_directories(n2sim_grader SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(n2sim_grader PRIVATE n2sim_fuzz n2sim_page n2sim_reports n2sim_user_core)
target_link_libraries(n2sim-engine PRIVATE n2sim_grader)

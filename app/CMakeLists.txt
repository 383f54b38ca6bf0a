find_package(CLI11 REQUIRED)

add_library(n2sim_command_line
  assemble_command.cpp command_line.cpp load.cpp option_groups.cpp outputs.cpp run_command.cpp
  simulate_options.cpp)
target_link_libraries(n2sim_command_line PUBLIC n2sim_formats n2sim_board_io PRIVATE CLI11::CLI11)
target_compile_definitions(n2sim_command_line PRIVATE N2SIM_VERSION="${PROJECT_VERSION}")
target_compile_options(n2sim_command_line PRIVATE -O1)
n2sim_batch(n2sim_command_line 6)  # the first six are all that n2sim itself links

# What n2sim-calls shares with the engine.
add_library(n2sim_reports terminal.cpp verdict_report.cpp)
target_link_libraries(n2sim_reports PUBLIC n2sim_command_line n2sim_findings)

add_executable(n2sim-engine
  engine_main.cpp json_report.cpp junit.cpp replay_outputs.cpp session.cpp simulate_command.cpp
  text_report.cpp viewer.cpp workers.cpp)
target_link_libraries(n2sim-engine PRIVATE n2sim_reports n2sim_page)
target_compile_options(n2sim-engine PRIVATE -O2)
n2sim_batch(n2sim-engine 9)

# Defines built_in_FOLDER() of built_in_files.h, with the files that match the patterns.
function(build_in folder)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/${folder}/)
  file(GLOB paths CONFIGURE_DEPENDS LIST_DIRECTORIES false ${ARGN})
  foreach(path ${paths})
    file(READ ${path} text)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/${folder} ${path})
    string(APPEND entries "{\"${name}\", R\"file(${text})file\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  configure_file(built_in_files.cpp.in built_in_${folder}.cpp @ONLY)
  target_sources(n2sim-engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_${folder}.cpp)
endfunction()

build_in(rtl */*.sv)
build_in(labs */lab.toml */handout.md */figures/*.svg */starter/*.s */starter/*.sv */starter/*.txt)

add_subdirectory(user_core)
add_subdirectory(fuzz)
add_subdirectory(grade)
add_subdirectory(lab)
add_subdirectory(gdb)

add_executable(n2sim fmt_without_library.cpp main.cpp)
set_source_files_properties(fmt_without_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(n2sim PRIVATE n2sim_command_line)
target_link_options(n2sim PRIVATE -static-libstdc++ -static-libgcc -no-pie LINKER:--as-needed)
add_dependencies(n2sim n2sim-engine)

set_target_properties(n2sim n2sim-engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

cmake_minimum_required(VERSION 4.4)
project(n2sim VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "n2sim needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX, and delete the build folder.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are none, and the scan reads every source again
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(N2SIM_TESTS "Define the tests and benchmarks" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Dependencies)
include(Verilate)

# What every target of ours is compiled with.
add_library(n2sim_options INTERFACE)
target_include_directories(n2sim_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(n2sim_options INTERFACE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Compiles a target's sources `batch` at a time, as library headers take most of the compiler's time.
# The linter's build has each target whole.
function(n2sim_batch target batch)
  if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${batch})
  endif()
endfunction()

# Options for some sources of a target. These are then compiled apart, but not for the linter.
function(n2sim_source_options options)
  if(NOT CMAKE_UNITY_BUILD)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${options}")
  endif()
endfunction()

add_subdirectory(rtl)
add_subdirectory(sc_model)
add_subdirectory(assembler)
add_subdirectory(testbench)
add_subdirectory(waves)
add_subdirectory(app)
add_subdirectory(machines)

if(N2SIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

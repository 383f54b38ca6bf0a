add_library(n2sim_program diagnostic.cpp encoding.cpp files.cpp program.cpp)
target_link_libraries(n2sim_program PUBLIC n2sim_isa)

add_subdirectory(source)
add_subdirectory(formats)

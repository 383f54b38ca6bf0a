add_library(n2sim_fuzz
  composer.cpp exceptions.cpp generator.cpp jumps.cpp repertoire.cpp sketch.cpp writer.cpp)
target_link_libraries(n2sim_fuzz PUBLIC n2sim_testbench)

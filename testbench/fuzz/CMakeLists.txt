add_library(n2sim_fuzz
  composer.cpp coverage.cpp exceptions.cpp excerpt.cpp generator.cpp jumps.cpp plan.cpp rehearsal.cpp
  repertoire.cpp shrinker.cpp sketch.cpp writer.cpp)
n2sim_batch(n2sim_fuzz 0)
target_link_libraries(n2sim_fuzz PUBLIC n2sim_testbench)

add_library(n2sim_platform memory.cpp console.cpp)
target_link_libraries(n2sim_platform PUBLIC n2sim_isa)

add_library(n2sim_platform
  address_decoder.cpp board.cpp console.cpp devices.cpp input_script.cpp memory.cpp)
target_link_libraries(n2sim_platform PUBLIC n2sim_isa)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(n2sim_calls
  backtrace.cpp diagnose_return.cpp diagnose_stack.cpp monitor.cpp profile.cpp profile_json.cpp
  profile_text.cpp unwinding.cpp)
target_link_libraries(n2sim_calls PUBLIC n2sim_options fmt::fmt nlohmann_json::nlohmann_json)

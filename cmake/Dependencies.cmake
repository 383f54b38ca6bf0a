find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)
# SystemC links only with units that claim the C++ standard that it was built with.
# Its guard symbol holds the value.
list(GET SystemC_LINK_LIBRARIES 0 systemc_library)
file(STRINGS ${systemc_library} systemc_guard REGEX "sc_api_version_.*_cxx[0-9]+L" LIMIT_COUNT 1)
if(systemc_guard MATCHES "_cxx([0-9]+L)")
  target_compile_definitions(PkgConfig::SystemC INTERFACE SC_CPLUSPLUS=${CMAKE_MATCH_1})
endif()

find_package(nlohmann_json REQUIRED)
# Each shared library slows every start, and most runs use neither a script nor a screenshot.
# So toml++ is used as headers only, and libpng as an archive.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(PNG_INCLUDE_DIR png.h REQUIRED)
find_library(PNG_LIBRARY NAMES libpng.a png REQUIRED)
find_library(PNG_ZLIB_LIBRARY NAMES libz.a z REQUIRED)

add_library(n2sim_board_io
  fit.cpp font.cpp panel.cpp scan_codes.cpp screenshot.cpp script_reader.cpp toml_text.cpp)
target_include_directories(n2sim_board_io SYSTEM
  PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR} PUBLIC ${PNG_INCLUDE_DIR})
target_link_libraries(n2sim_board_io
  PUBLIC n2sim_platform n2sim_program nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt ${PNG_LIBRARY} ${PNG_ZLIB_LIBRARY})

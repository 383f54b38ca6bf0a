n2sim_tests(formats_tests SOURCES loaders_test.cpp writers_test.cpp LIBRARIES n2sim_formats)

add_test(NAME "the page, in Chromium" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh
  $<TARGET_FILE:n2sim> $<TARGET_FILE:n2sim-planted>)
set_tests_properties("the page, in Chromium" PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
add_dependencies(tests n2sim n2sim-planted)

# The quick proofs. `make formal` adds f and the planted faults.
foreach(core step e)
  add_test(NAME "the properties of ${core} are proved"
    COMMAND sh -c "command -v yosys || exit 77; exec \"$@\"" sh
      ${CMAKE_CURRENT_SOURCE_DIR}/prove ${CMAKE_CURRENT_BINARY_DIR} proofs ${core})
  set_tests_properties("the properties of ${core} are proved" PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

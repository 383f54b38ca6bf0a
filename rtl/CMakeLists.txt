file(GLOB common CONFIGURE_DEPENDS common/*.sv)
file(GLOB step CONFIGURE_DEPENDS step/*.sv)
file(GLOB pipeline CONFIGURE_DEPENDS pipeline/*.sv)
# The package has to come first.
list(PREPEND common ${CMAKE_CURRENT_SOURCE_DIR}/common/n2_pkg.sv)
list(REMOVE_DUPLICATES common)
set(N2SIM_STEP_RTL ${common} ${step} PARENT_SCOPE)
set(N2SIM_PIPELINE_RTL ${common} ${pipeline} PARENT_SCOPE)

# Each core three times: as plain C++ for the default face, as an sc_module for the pin-level one,
# and with every signal kept for --internals.
function(verilate_core name top)
  n2sim_verilate(V${name} TOP ${top} ${ARGN} OPTIONS --cc --savable)
  n2sim_verilate(V${name}_sc TOP ${top} ${ARGN} OPTIONS --sc)
  n2sim_verilate(V${name}_open TOP ${top} SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/internals.vlt ${ARGN}
    OPTIONS --cc)
  target_compile_options(V${name}_open PRIVATE -Og)
endfunction()

verilate_core(step step_core SOURCES ${common} ${step})
verilate_core(e step_core SOURCES ${common} ${step} OPTIONS "-GEconomy=1'b1")
verilate_core(f pipe_core SOURCES ${common} ${pipeline})

# Copies the RTL from FROM to TO with faults planted in it. Each is off unless the Verilated
# context has the argument +NAME when a core powers up.
file(REMOVE_RECURSE ${TO})
file(COPY ${FROM}/common ${FROM}/step ${FROM}/pipeline DESTINATION ${TO})

function(replace_once file old new)
  file(READ ${TO}/${file} text)
  string(FIND "${text}" "${old}" first)
  string(FIND "${text}" "${old}" last REVERSE)
  if(first EQUAL -1 OR NOT first EQUAL last)
    message(FATAL_ERROR "rtl/${file} must hold `${old}` exactly once for a fault to be planted "
                        "there: update ${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  endif()
  string(REPLACE "${old}" "${new}" text "${text}")
  file(WRITE ${TO}/${file} "${text}")
endfunction()

# In `new`, ON stands for the fault's switch and OLD for the text that is replaced.
function(plant name file old new)
  string(REPLACE "ON" "n2_pkg::planted_${name}" new "${new}")
  string(REPLACE "OLD" "${old}" new "${new}")
  replace_once(${file} "${old}" "${new}")
  set(switches ${switches} ${name} PARENT_SCOPE)
endfunction()

set(ret "32'hf800283a")

plant(link_off_by_four step/step_memory_port.sv
  "ry_o <= pc_temp_i" "OLD + (ON && control_i.links ? 32'd4 : 32'd0)")
plant(link_off_by_four pipeline/pipe_execute.sv
  "e_pc_o + 32'd4" "OLD + (ON ? 32'd4 : 32'd0)")

plant(ret_from_field_b step/step_decode.sv
  "ir_i[31:27]" "(ON && ir_i == ${ret} ? b_o : OLD)")
plant(ret_from_field_b pipeline/pipe_decode.sv
  "assign d_a_o =" "OLD ON && d_instruction_o == ${ret} ? d_b_o :")

plant(wrong_byte_lane common/byte_lanes.sv
  "4'b0001 << offset_i" "OLD << ON")

plant(load_one_cycle_late step/step_memory_port.sv
  "assign done_o =" "OLD ON && read_o ? 1'b0 :")

plant(wrong_file_write common/register_file.sv
  "<= rd_value_i" "OLD ^ {ON && rd_i == 5'd11, 31'd0}")
plant(stray_file_write common/register_file.sv
  "if (write_i)" "if (ON && write_i && rd_i == 5'd12) registers_q[20] <= 32'd1; OLD")

plant(no_bypass_from_e pipeline/pipe_decode.sv
  ": a == e_rd_i" "OLD && !ON")
plant(no_late_stall pipeline/pipe_hazards.sv
  "assign waits_for_result =" "OLD !ON &&")
plant(predictor_never_rises pipeline/pipe_predictor.sv
  "m_counter_i + 2'd1" "(ON ? m_counter_i : OLD)")

list(REMOVE_DUPLICATES switches)
foreach(name ${switches})
  replace_once(common/n2_pkg.sv "endpackage"
    "  bit planted_${name} = $test$plusargs(\"${name}\") != 0;\nendpackage")
endforeach()

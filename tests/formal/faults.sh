# shellcheck shell=bash
# Faults that the proofs must catch, each planted in its own copy of the RTL:
#   fault CORES FILE OLD NEW ASSERTION...
# The proof must fail, and each assertion named must be broken by a run from reset.

rules=u_properties.u_rules

# Links
fault "step e" step/step_memory_port.sv "control_i.links || raised" \
  "control_i.links && !control_i.calls" $rules.call_links $rules.callr_links $rules.trap_links
fault f pipeline/pipe_execute.sv "e_pc_o + 32'd4" "{e_pc_o[31:16], e_pc_o[15:0] + 16'd4}" \
  $rules.call_links $rules.callr_links
fault f pipeline/pipe_align.sv "a_pc_o + 32'd4" "a_pc_o" $rules.trap_links

# Targets
fault "step e f" common/resolve.sv "{pc_i[31:28], instruction_i" "{4'd0, instruction_i" \
  $rules.call_goes_to_target $rules.next_pc_is_right
fault "step e" step/step_write_back.sv "step_i == n2_pkg::T5" \
  "step_i == n2_pkg::T5 && !(loaded_o && rd_o == 5'd31)" \
  $rules.ret_goes_to_ra $rules.callr_goes_to_target $rules.stw_reads_register
fault f pipeline/pipe_hazards.sv "(a_is_late || b_is_late) && !kill_d_o" "1'b0" \
  $rules.ret_goes_to_ra $rules.callr_goes_to_target $rules.stw_reads_register

# Traps
fault "step e" step/step_execute.sv "? break_address_i" "? exception_address_i" \
  $rules.trap_goes_to_vector
fault f pipeline/pipe_align.sv "? break_address_i" "? exception_address_i" \
  $rules.trap_goes_to_vector
fault "step e f" common/shadow_stack.sv $'CAUSE_NONE;\n    if (enable_i)' "CAUSE_NONE;" \
  $rules.call_or_ret_traps_for_a_reason

# r0
fault "step e" common/register_file.sv "a_is_zero_q <= a_i == 5'd0" "a_is_zero_q <= 1'b0" \
  u_properties.r0_stays_zero $rules.add_reads_registers
fault f pipeline/pipe_decode.sv "d_b_o = b == 5'd0" "d_b_o = 1'b0" \
  u_properties.r0_stays_zero $rules.add_reads_registers

# The order of instructions, and the instruction master
fault "step e" step/step_fetch.sv "read_o && !waitrequest_i" "read_o" \
  u_properties.pc_follows_from_last u_core.u_fetch.u_instr_rules.request_holds
fault "step e" step/step_core.sv "instr_address_o = pc_o" "instr_address_o = {1'b0, pc_o[30:0]}" \
  u_properties.word_is_the_one_at_pc
fault f pipeline/pipe_execute.sv " && e_a_o == return_guess_i" "" u_properties.pc_follows_from_last
fault f pipeline/pipe_fetch.sv "held_q ? held_address_q" "held_q && !kill_i ? held_address_q" \
  u_core.u_fetch.u_instr_rules.request_holds
fault f pipeline/pipe_fetch.sv "stale_q <= pending_q - {1'b0, readdatavalid_i}" "stale_q <= '0" \
  u_properties.word_is_the_one_at_pc

# The data master
fault "step e" step/step_memory_port.sv "(read_o || write_o) && waitrequest_i" \
  "read_o && waitrequest_i" u_core.u_memory_port.u_data_rules.request_holds
fault f pipeline/pipe_align.sv "(read_o || write_o) && waitrequest_i" "read_o && waitrequest_i" \
  u_core.u_align.u_data_rules.request_holds

# A core that is deaf to interrupts breaks no assertion, so it is a cover that must fail:
#   vacuity CORES FILE OLD NEW COVER
vacuity step common/control_registers.sv "interrupt_pending_o = status_o" \
  "interrupt_pending_o = 1'b0" u_properties.interrupted_call

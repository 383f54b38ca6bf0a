// A Nios II on a six-stage pipeline (F D E M A W) with the timing of Intel's Nios II/f.
module pipe_core #(
    parameter int ShadowDepth = 16384
) (
    input logic clk_i,
    input logic rst_i,  // synchronous

    input logic [31:0] boot_address_i,
    input logic [31:0] exception_address_i,
    input logic [31:0] break_address_i,
    input logic [31:0] exit_address_i,  // where the shadow stack lets the boot code return to
    input logic        shadow_stack_i,
    input logic        return_predictor_i,

    input logic [31:0] irq_i,

    // Avalon-MM instruction master
    output logic [31:0] instr_address_o,
    output logic        instr_read_o,
    input  logic        instr_waitrequest_i,
    input  logic        instr_readdatavalid_i,
    input  logic [31:0] instr_readdata_i,

    // Avalon-MM data master
    output logic [31:0] data_address_o,
    output logic        data_read_o,
    output logic        data_write_o,
    output logic [ 3:0] data_byteenable_o,
    output logic [31:0] data_writedata_o,
    input  logic        data_waitrequest_i,
    input  logic [31:0] data_readdata_i,

    // Retirement: valid for one cycle, straight after an instruction changed the registers
    output logic        retire_valid_o,
    output logic [ 4:0] retire_cause_o,
    output logic [31:0] retire_pc_o,
    output logic [31:0] retire_instruction_o,
    output logic [31:0] retire_next_pc_o,
    output logic [ 4:0] retire_rd_o,
    output logic [31:0] retire_rd_value_o,
    output logic        retire_load_o,
    output logic        retire_store_o,
    output logic [31:0] retire_address_o,
    output logic [31:0] retire_store_data_o,

    // Probe of the control registers
    output logic        status_o,
    output logic        estatus_o,
    output logic        bstatus_o,
    output logic [31:0] ienable_o,
    output logic [ 4:0] exception_o,
    output logic [31:0] badaddr_o,
    output logic [31:0] shadow_top_o,
    output logic [31:0] shadow_depth_o,

    // Probe of the stages; W is the retirement port
    output logic        f_valid_o,
    output logic [31:0] f_pc_o,
    output logic [31:0] f_instruction_o,
    output logic        d_valid_o,
    output logic [31:0] d_pc_o,
    output logic [31:0] d_instruction_o,
    output logic        e_valid_o,
    output logic [31:0] e_pc_o,
    output logic [31:0] e_instruction_o,
    output logic        m_valid_o,
    output logic [31:0] m_pc_o,
    output logic [31:0] m_instruction_o,
    output logic        a_valid_o,
    output logic [31:0] a_pc_o,
    output logic [31:0] a_instruction_o,
    output logic [ 2:0] stall_o,
    output logic [ 2:0] flush_o
);

  logic kill_f, kill_d, kill_e, kill_m, hold_d, hold_a, interrupt_pending;
  n2_pkg::word_t target, file_a, file_b, control_value, return_guess;
  n2_pkg::reg_t read_a, read_b;
  n2_pkg::stall_e stall;
  n2_pkg::flush_e flush;

  n2_pkg::control_t d_control, e_control, m_control;
  n2_pkg::word_t d_immediate, d_a, d_b, d_target;
  n2_pkg::word_t e_a, e_b, e_result, e_next_pc;
  n2_pkg::word_t m_a, m_b, m_early_result, m_result, m_next_pc;
  n2_pkg::word_t a_a, a_b, a_result, a_next_pc, a_value;
  n2_pkg::reg_t e_rd, e_late_rd, m_rd, m_late_rd, a_rd;
  n2_pkg::cause_e e_cause, shadow_fault, m_cause, a_cause;
  n2_pkg::system_e a_system;
  logic [1:0] d_counter, e_counter, m_counter;
  logic d_jumps, e_jumps, e_mispredicted, m_mispredicted, m_refetches, m_trains;
  logic a_raises, a_serializes, a_waits_for_bus, a_divides, a_waits_for_cache;
  logic a_calls, a_returns, a_commits, e_steers_guess;

  assign a_commits = a_valid_o && !hold_a;
  assign e_steers_guess = return_predictor_i && e_valid_o && !hold_a && !kill_e;
  assign stall_o = stall;
  assign flush_o = flush;

  pipe_hazards u_hazards (
      .d_reads_a_i(d_valid_o && d_control.reads_a), .d_reads_b_i(d_valid_o && d_control.reads_b),
      .d_a_i(d_instruction_o[31:27]), .d_b_i(d_instruction_o[26:22]),
      .d_jumps_i(d_jumps), .d_target_i(d_target),
      .e_late_rd_i(e_late_rd), .e_jumps_i(e_jumps), .e_target_i(e_a[31:2]),
      .m_late_rd_i(m_late_rd), .m_mispredicted_i(m_mispredicted), .m_refetches_i(m_refetches),
      .m_next_pc_i(m_next_pc),
      .a_raises_i(a_raises), .a_serializes_i(a_serializes), .a_next_pc_i(a_next_pc),
      .a_waits_for_bus_i(a_waits_for_bus), .a_divides_i(a_divides),
      .a_waits_for_cache_i(a_waits_for_cache),
      .target_o(target), .kill_f_o(kill_f), .kill_d_o(kill_d), .kill_e_o(kill_e), .kill_m_o(kill_m),
      .hold_d_o(hold_d), .hold_a_o(hold_a), .flush_o(flush), .stall_o(stall)
  );

  pipe_fetch u_fetch (
      .clk_i, .rst_i, .boot_address_i, .hold_i(hold_d), .kill_i(kill_f), .target_i(target),
      .address_o(instr_address_o), .read_o(instr_read_o), .waitrequest_i(instr_waitrequest_i),
      .readdatavalid_i(instr_readdatavalid_i), .readdata_i(instr_readdata_i),
      .f_valid_o, .f_pc_o, .f_instruction_o
  );

  pipe_predictor u_predictor (
      .clk_i, .look_up_i(!hold_d), .f_pc_i(f_pc_o[9:2]), .d_counter_o(d_counter),
      .train_i(m_trains && !hold_a && !kill_m && !rst_i), .m_pc_i(m_pc_o[9:2]),
      .m_counter_i(m_counter), .m_taken_i(m_early_result[0])
  );

  pipe_return_predictor u_return_predictor (
      .clk_i, .rst_i,
      .push_i(e_steers_guess && e_control.calls), .pop_i(e_steers_guess && e_control.returns),
      .e_pc_i(e_pc_o), .guess_o(return_guess)
  );

  pipe_decode u_decode (
      .clk_i, .rst_i, .hold_i(hold_d), .kill_i(kill_d),
      .f_enters_i(f_valid_o && !kill_f), .f_pc_i(f_pc_o), .f_instruction_i(f_instruction_o),
      .d_predicted_taken_i(d_counter[1]),
      .guess_returns_i(return_predictor_i), .return_guess_i(return_guess),
      .read_a_o(read_a), .read_b_o(read_b), .file_a_i(file_a), .file_b_i(file_b),
      .e_rd_i(e_rd), .e_value_i(e_result), .m_rd_i(m_rd), .m_value_i(m_early_result),
      .a_rd_i(a_rd), .a_value_i(a_value),
      .w_rd_i(retire_valid_o ? retire_rd_o : 5'd0), .w_value_i(retire_rd_value_o),
      .d_valid_o, .d_pc_o, .d_instruction_o, .d_control_o(d_control), .d_immediate_o(d_immediate),
      .d_a_o(d_a), .d_b_o(d_b), .d_jumps_o(d_jumps), .d_target_o(d_target)
  );

  register_file u_register_file (
      .clk_i, .rst_i,
      .read_i(1'b1), .a_i(read_a), .b_i(read_b), .a_value_o(file_a), .b_value_o(file_b),
      .write_i(a_commits), .rd_i(a_rd), .rd_value_i(a_value)
  );

  pipe_execute u_execute (
      .clk_i, .rst_i, .hold_i(hold_a), .kill_i(kill_e),
      .d_enters_i(d_valid_o && !kill_d && !hold_d), .d_pc_i(d_pc_o),
      .d_instruction_i(d_instruction_o), .d_control_i(d_control), .d_immediate_i(d_immediate),
      .d_a_i(d_a), .d_b_i(d_b), .d_counter_i(d_counter), .d_jumps_i(d_jumps),
      .return_guess_i(return_guess),
      .e_valid_o, .e_pc_o, .e_instruction_o, .e_control_o(e_control), .e_a_o(e_a), .e_b_o(e_b),
      .e_counter_o(e_counter), .e_result_o(e_result), .e_next_pc_o(e_next_pc), .e_cause_o(e_cause),
      .e_rd_o(e_rd), .e_late_rd_o(e_late_rd), .e_jumps_o(e_jumps), .e_mispredicted_o(e_mispredicted)
  );

  pipe_memory u_memory (
      .clk_i, .rst_i, .hold_i(hold_a), .interrupt_pending_i(interrupt_pending),
      .shadow_fault_i(shadow_fault),
      .e_enters_i(e_valid_o && !kill_e), .e_pc_i(e_pc_o), .e_instruction_i(e_instruction_o),
      .e_control_i(e_control), .e_a_i(e_a), .e_b_i(e_b), .e_counter_i(e_counter),
      .e_result_i(e_result), .e_next_pc_i(e_next_pc), .e_cause_i(e_cause), .e_late_rd_i(e_late_rd),
      .e_mispredicted_i(e_mispredicted),
      .m_valid_o, .m_pc_o, .m_instruction_o, .m_control_o(m_control), .m_a_o(m_a), .m_b_o(m_b),
      .m_counter_o(m_counter), .m_early_result_o(m_early_result), .m_result_o(m_result),
      .m_next_pc_o(m_next_pc), .m_cause_o(m_cause), .m_rd_o(m_rd), .m_late_rd_o(m_late_rd),
      .m_mispredicted_o(m_mispredicted), .m_refetches_o(m_refetches), .m_trains_o(m_trains)
  );

  pipe_align u_align (
      .clk_i, .rst_i, .hold_i(hold_a), .exception_address_i, .break_address_i,
      .m_enters_i(m_valid_o && !kill_m), .m_pc_i(m_pc_o), .m_instruction_i(m_instruction_o),
      .m_control_i(m_control), .m_a_i(m_a), .m_b_i(m_b), .m_result_i(m_result),
      .m_next_pc_i(m_next_pc), .m_cause_i(m_cause),
      .address_o(data_address_o), .read_o(data_read_o), .write_o(data_write_o),
      .byteenable_o(data_byteenable_o), .writedata_o(data_writedata_o),
      .waitrequest_i(data_waitrequest_i), .readdata_i(data_readdata_i),
      .control_value_i(control_value),
      .a_valid_o, .a_pc_o, .a_instruction_o, .a_a_o(a_a), .a_b_o(a_b), .a_result_o(a_result),
      .a_next_pc_o(a_next_pc), .a_cause_o(a_cause), .a_system_o(a_system), .a_rd_o(a_rd),
      .a_value_o(a_value), .a_calls_o(a_calls), .a_returns_o(a_returns),
      .a_raises_o(a_raises), .a_serializes_o(a_serializes),
      .a_waits_for_bus_o(a_waits_for_bus), .a_divides_o(a_divides),
      .a_waits_for_cache_o(a_waits_for_cache)
  );

  control_registers u_control_registers (
      .clk_i, .rst_i, .irq_i,
      .commit_i(a_commits), .cause_i(a_cause), .bad_address_i(a_result), .system_i(a_system),
      .number_i(a_instruction_o[10:6]), .value_i(a_a),
      .value_o(control_value), .interrupt_pending_o(interrupt_pending),
      .status_o, .estatus_o, .bstatus_o, .ienable_o, .exception_o, .badaddr_o
  );

  // A call's result is its return address.
  shadow_stack #(.Depth(ShadowDepth)) u_shadow_stack (
      .clk_i, .rst_i, .enable_i(shadow_stack_i), .exit_address_i,
      .check_call_i(m_control.calls), .check_ret_i(m_control.returns), .target_i(m_a),
      .fault_o(shadow_fault),
      .push_i(a_calls), .pop_i(a_returns), .return_address_i(a_result),
      .top_o(shadow_top_o), .depth_o(shadow_depth_o)
  );

  // W: the record of what A has just done, which also feeds the last bypass.
  always_ff @(posedge clk_i) begin
    retire_valid_o <= a_commits && !rst_i;
    retire_cause_o <= a_cause;
    retire_pc_o <= a_pc_o;
    retire_instruction_o <= a_instruction_o;
    retire_next_pc_o <= a_next_pc;
    retire_rd_o <= a_rd;
    retire_rd_value_o <= a_value;
    retire_load_o <= data_read_o;
    retire_store_o <= data_write_o;
    retire_address_o <= a_result;
    retire_store_data_o <= a_b;
  end

`ifdef N2_ASSERTIONS
  // The address of the next instruction up the pipeline, past any bubbles.
  n2_pkg::word_t behind_e, behind_m, behind_a;
  assign behind_e = d_valid_o ? d_pc_o : f_pc_o;
  assign behind_m = e_valid_o ? e_pc_o : behind_e;
  assign behind_a = m_valid_o ? m_pc_o : behind_m;

  function automatic logic flushes_in_a(input logic [4:0] cause, input logic [2:0] system);
    flushes_in_a = cause != n2_pkg::CAUSE_NONE || system == n2_pkg::SYSTEM_ERET ||
        system == n2_pkg::SYSTEM_BRET;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      // Unless a flush is up or still to come, each instruction has its successor behind it.
      if (d_valid_o && !kill_f) successor_follows_d : assert (f_pc_o == d_pc_o + 32'd4);
      if (e_valid_o && !kill_d && !e_mispredicted && !flushes_in_a(e_cause, e_control.system))
        successor_follows_e : assert (behind_e == e_next_pc);
      if (m_valid_o && !kill_e && !flushes_in_a(m_cause, m_control.system))
        successor_follows_m : assert (behind_m == m_next_pc);
      if (a_valid_o && !kill_m) successor_follows_a : assert (behind_a == a_next_pc);

      // The return predictor and the shadow stack count on the bubble behind a call or return.
      if (e_valid_o && (e_control.calls || e_control.returns))
        bubble_follows_e : assert (!d_valid_o || kill_d);
      if (m_valid_o && (m_control.calls || m_control.returns))
        bubble_follows_m : assert (!e_valid_o);
      if (a_calls || a_returns) bubble_follows_a : assert (!m_valid_o);

      if (e_valid_o && e_instruction_o[31:27] == 5'd0) r0_is_zero_as_a : assert (e_a == '0);
      if (e_valid_o && e_control.reads_b && e_instruction_o[26:22] == 5'd0)
        r0_is_zero_as_b : assert (e_b == '0);
      if (shadow_stack_i && a_returns) ret_matches_shadow : assert (a_a == shadow_top_o);
    end
  end
`endif

endmodule

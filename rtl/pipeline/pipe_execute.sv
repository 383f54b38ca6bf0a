// E: the ALU, the branch decision and the search for exceptions. A call's result is its return
// address, so the link register can be forwarded like any other.
module pipe_execute (
    input logic clk_i,
    input logic rst_i,
    input logic hold_i,
    input logic kill_i,

    // From D
    input logic             d_enters_i,
    input n2_pkg::word_t    d_pc_i,
    input n2_pkg::word_t    d_instruction_i,
    input n2_pkg::control_t d_control_i,
    input n2_pkg::word_t    d_immediate_i,
    input n2_pkg::word_t    d_a_i,
    input n2_pkg::word_t    d_b_i,
    input logic [1:0]       d_counter_i,
    input logic             d_jumps_i,
    input n2_pkg::word_t    return_guess_i,

    output logic             e_valid_o,
    output n2_pkg::word_t    e_pc_o,
    output n2_pkg::word_t    e_instruction_o,
    output n2_pkg::control_t e_control_o,
    output n2_pkg::word_t    e_a_o,
    output n2_pkg::word_t    e_b_o,  // the immediate instead, except for a store
    output logic [1:0]       e_counter_o,
    output n2_pkg::word_t    e_result_o,
    output n2_pkg::word_t    e_next_pc_o,
    output n2_pkg::cause_e   e_cause_o,
    output n2_pkg::reg_t     e_rd_o,
    output n2_pkg::reg_t     e_late_rd_o,
    output logic             e_jumps_o,
    output logic             e_mispredicted_o
);

  n2_pkg::word_t operand_b_q, store_value_q;
  logic expected_taken_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) e_valid_o <= 1'b0;
    else e_valid_o <= hold_i ? e_valid_o && !kill_i : d_enters_i;
    if (!hold_i) begin
      e_pc_o <= d_pc_i;
      e_instruction_o <= d_instruction_i;
      e_control_o <= d_control_i;
      e_a_o <= d_a_i;
      e_counter_o <= d_counter_i;
      operand_b_q <= d_control_i.use_immediate ? d_immediate_i : d_b_i;
      store_value_q <= d_b_i;
      expected_taken_q <= d_jumps_i;
    end
  end

  n2_pkg::word_t alu_result, bad_address;

  alu u_alu (
      .unit_i  (e_control_o.unit),
      .code_i  (e_control_o.code[5:3]),
      .a_i     (e_a_o),
      .b_i     (operand_b_q),
      .result_o(alu_result)
  );

  resolve u_resolve (
      .control_i    (e_control_o),
      .instruction_i(e_instruction_o[31:6]),
      .pc_i         (e_pc_o),
      .a_i          (e_a_o),
      .b_i          (operand_b_q),
      .alu_result_i (alu_result),
      .next_pc_o    (e_next_pc_o),
      .cause_o      (e_cause_o),
      .bad_address_o(bad_address)
  );

  assign e_b_o = e_control_o.store ? store_value_q : operand_b_q;
  assign e_result_o = e_cause_o != n2_pkg::CAUSE_NONE ? bad_address
      : e_control_o.links ? e_pc_o + 32'd4 : alu_result;

  // Shifts and products come from M; loads, quotients and control registers from A.
  logic late;
  assign late = e_control_o.load || e_control_o.unit >= n2_pkg::UNIT_SHIFT;
  assign e_rd_o = e_valid_o ? e_control_o.rd : 5'd0;
  assign e_late_rd_o = late ? e_rd_o : 5'd0;

  // eret and bret also change status, so they wait for A.
  assign e_jumps_o = e_valid_o && e_control_o.pc_source == n2_pkg::PC_REGISTER &&
      e_control_o.system == n2_pkg::SYSTEM_NONE && !(expected_taken_q && e_a_o == return_guess_i);
  assign e_mispredicted_o = e_control_o.pc_source == n2_pkg::PC_BRANCH &&
      e_cause_o == n2_pkg::CAUSE_NONE && alu_result[0] != expected_taken_q;

endmodule

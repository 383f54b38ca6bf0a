// T3. The only step in which a call, return, branch or exception changes PC.
module step_execute #(
    parameter bit Economy = 1'b0  // shifts one bit a cycle; cannot multiply or divide
) (
    input logic          clk_i,
    input logic          rst_i,
    input n2_pkg::word_t exception_address_i,
    input n2_pkg::word_t break_address_i,
    input n2_pkg::step_e step_i,
    input logic [5:0]    count_i,

    // From T1 and T2
    input n2_pkg::control_t control_i,
    input n2_pkg::word_t    immediate_i,
    input logic [31:6]      ir_i,
    input n2_pkg::word_t    ir_address_i,
    input n2_pkg::word_t    ra_i,
    input n2_pkg::word_t    rb_i,
    input logic             interrupted_i,
    input n2_pkg::cause_e   shadow_fault_i,

    // To PC and the control registers, which change when done_o is set
    output logic           done_o,
    output n2_pkg::word_t  next_pc_o,
    output n2_pkg::cause_e raised_o,
    output n2_pkg::word_t  bad_address_o,
    input  n2_pkg::word_t  control_value_i,

    output n2_pkg::word_t  rz_o,
    output n2_pkg::word_t  rm_o,
    output n2_pkg::cause_e cause_o
);

  logic active, shifts, divides;
  assign active = step_i == n2_pkg::T3;
  assign shifts = control_i.unit == n2_pkg::UNIT_SHIFT;
  assign divides = control_i.unit == n2_pkg::UNIT_DIVIDE;

  n2_pkg::word_t operand_b, alu_result, shifted, product, quotient;
  assign operand_b = control_i.use_immediate ? immediate_i : rb_i;

  alu u_alu (
      .unit_i  (control_i.unit),
      .code_i  (control_i.code[5:3]),
      .a_i     (ra_i),
      .b_i     (operand_b),
      .result_o(alu_result)
  );

  shifter u_shifter (
      .code_i  (control_i.code[5:3]),
      .value_i (Economy ? rz_o : ra_i),
      .amount_i(Economy ? 5'd1 : operand_b[4:0]),
      .result_o(shifted)
  );

  // Whether a shift or a division needs more cycles after this one.
  logic iterates;
  if (Economy) begin : g_economy
    assign iterates = shifts && count_i <= {1'b0, operand_b[4:0]};
    assign product  = '0;
    assign quotient = '0;
  end else begin : g_full
    logic divided;
    assign iterates = divides && !divided;

    multiplier u_multiplier (
        .code_i  (control_i.code[5:3]),
        .a_i     (ra_i),
        .b_i     (operand_b),
        .result_o(product)
    );

    divider u_divider (
        .clk_i,
        .active_i  (active && divides),
        .count_i,
        .signed_i  (control_i.code[0]),
        .dividend_i(ra_i),
        .divisor_i (rb_i),
        .done_o    (divided),
        .quotient_o(quotient)
    );
  end

  n2_pkg::word_t target, bad_address;
  n2_pkg::cause_e own_cause;

  resolve #(
      .Economy(Economy)
  ) u_resolve (
      .control_i,
      .instruction_i(ir_i),
      .pc_i         (ir_address_i),
      .a_i          (ra_i),
      .b_i          (rb_i),
      .alu_result_i (alu_result),
      .next_pc_o    (target),
      .cause_o      (own_cause),
      .bad_address_o(bad_address)
  );

  logic raises;
  always_comb begin
    raised_o = own_cause;
    bad_address_o = bad_address;
    if (interrupted_i) begin
      raised_o = n2_pkg::CAUSE_INTERRUPT;
      bad_address_o = '0;
    end else if (shadow_fault_i != n2_pkg::CAUSE_NONE) begin
      raised_o = shadow_fault_i;
      bad_address_o = control_i.returns ? ra_i : '0;
    end
  end
  assign raises = raised_o != n2_pkg::CAUSE_NONE;
  assign done_o = active && (raises || !iterates);
  assign next_pc_o = !raises ? target
      : raised_o == n2_pkg::CAUSE_BREAK ? break_address_i : exception_address_i;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      rz_o <= '0;
      rm_o <= '0;
      cause_o <= n2_pkg::CAUSE_NONE;
    end else if (done_o) begin
      rm_o <= rb_i;
      cause_o <= raised_o;
      if (raises) rz_o <= bad_address_o;
      else if (divides) rz_o <= quotient;
      else if (shifts) rz_o <= Economy ? rz_o : shifted;
      else if (control_i.unit == n2_pkg::UNIT_MULTIPLY) rz_o <= product;
      else if (control_i.unit == n2_pkg::UNIT_RDCTL) rz_o <= control_value_i;
      else rz_o <= alu_result;
    end else if (Economy && active) begin
      rz_o <= count_i == 6'd0 ? ra_i : shifted;
    end
  end

`ifdef N2_ASSERTIONS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (active && count_i != 6'd0) begin
        only_long_operations_stay : assert (Economy ? shifts : divides);
        execute_ends : assert (count_i <= (Economy ? {1'b0, operand_b[4:0]} + 6'd1 : 6'd34));
      end
      if (step_i == n2_pkg::T4 || step_i == n2_pkg::T5)
        interrupt_is_taken : assert (interrupted_i == (cause_o == n2_pkg::CAUSE_INTERRUPT));
    end
  end
`endif

endmodule

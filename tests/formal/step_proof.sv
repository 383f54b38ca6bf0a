// The proof of `step` and `e`. Its lemmas carry the properties from step to step, which is what
// lets induction go through. They are proved with the rest, never assumed.
module step_proof #(
    parameter bit Economy = 1'b0
) (
    input logic clk_i
);

  localparam bit Pipelined = 1'b0;
  `include "surroundings.svh"

  logic [2:0] step_o;
  logic [5:0] count_o;
  logic interrupted_o;
  logic [31:0] pc_o, pc_temp_o, ir_o, ra_o, rb_o, rz_o, rm_o, ry_o;
  step_core #(.Economy(Economy)) u_core (.*);

  wire has_fetched = step_o != n2_pkg::T1 || retire_valid_o;
  wire has_read = step_o >= n2_pkg::T3 || retire_valid_o;
  wire has_executed = step_o >= n2_pkg::T4;
  wire has_result = step_o == n2_pkg::T5 || count_o != 6'd0;

  n2_pkg::control_t control;
  decode #(.Economy(Economy)) u_decode (.instruction_i(ir_o), .control_o(control), .immediate_o());
  wire links = control.links || retire_cause_o != n2_pkg::CAUSE_NONE;

  instruction_rules #(.Economy(Economy)) u_lemmas_after_t3 (
      .valid(has_executed), .pc(retire_pc_o), .word(ir_o),
      .a_is_known(1'b1), .a(ra_o), .b_is_known(1'b1), .b(rb_o),
      .cause(retire_cause_o), .next_pc(pc_o), .rd(retire_rd_o),
      .rd_value(has_result ? ry_o : links ? pc_temp_o : rz_o), .store_data(rm_o), .*
  );

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      pc_is_due : assert (due_pc == (step_o == n2_pkg::T1 ? pc_o : retire_pc_o));
      if (has_fetched) ir_is_from_memory : assert (is_in_memory(retire_pc_o, ir_o));
      if (has_read && ir_o[31:27] == watched_a) ra_is_register_a : assert (ra_o == a_before);
      if (has_read && ir_o[26:22] == watched_b) rb_is_register_b : assert (rb_o == b_before);
      if (has_read && ir_o[31:22] == '0) r0_is_kept : assert (ra_o == '0 && rb_o == '0);
      if (!Economy && has_executed && !links && (control.load || control.store))
        access_is_aligned :
        assert (control.code[4] ? rz_o[1:0] == 0 : !(control.code[3] && rz_o[0]));
    end
  end

endmodule

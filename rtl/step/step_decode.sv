// T2: read the source registers, and look for an interrupt. For `ret`, RA gets the link register.
// RA and RB are the register file's own output registers.
module step_decode #(
    parameter bit Economy = 1'b0
) (
    input logic          clk_i,
    input logic          rst_i,
    input n2_pkg::step_e step_i,
    input logic [5:0]    count_i,
    input n2_pkg::word_t ir_i,
    input logic          interrupt_pending_i,

    // To the register file
    output logic         read_o,
    output n2_pkg::reg_t a_o,
    output n2_pkg::reg_t b_o,

    output n2_pkg::control_t control_o,
    output n2_pkg::word_t    immediate_o,
    output logic             interrupted_o  // the instruction in IR gives way to an interrupt
);

  decode #(
      .Economy(Economy)
  ) u_decode (
      .instruction_i(ir_i),
      .control_o,
      .immediate_o
  );

  assign read_o = step_i == n2_pkg::T2 && (!Economy || count_i != 6'd0);
  assign a_o = ir_i[31:27];
  assign b_o = ir_i[26:22];

  always_ff @(posedge clk_i) begin
    if (rst_i) interrupted_o <= 1'b0;
    else if (read_o) interrupted_o <= interrupt_pending_i;
  end

endmodule

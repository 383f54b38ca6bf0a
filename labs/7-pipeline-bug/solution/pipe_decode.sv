// D: steer fetch where the target is known already, and gather the operands.
module pipe_decode (
    input logic clk_i,
    input logic rst_i,
    input logic hold_i,
    input logic kill_i,

    // From F
    input logic          f_enters_i,
    input n2_pkg::word_t f_pc_i,
    input n2_pkg::word_t f_instruction_i,
    input logic          d_predicted_taken_i,
    input logic          guess_returns_i,
    input n2_pkg::word_t return_guess_i,

    // The register file is read as a word enters D, and again in each cycle that it stays.
    output n2_pkg::reg_t  read_a_o,
    output n2_pkg::reg_t  read_b_o,
    input  n2_pkg::word_t file_a_i,
    input  n2_pkg::word_t file_b_i,

    // Results that such a read has missed. A bubble's destination is 0.
    input n2_pkg::reg_t  e_rd_i,
    input n2_pkg::word_t e_value_i,
    input n2_pkg::reg_t  m_rd_i,
    input n2_pkg::word_t m_value_i,
    input n2_pkg::reg_t  a_rd_i,
    input n2_pkg::word_t a_value_i,
    input n2_pkg::reg_t  w_rd_i,
    input n2_pkg::word_t w_value_i,

    output logic             d_valid_o,
    output n2_pkg::word_t    d_pc_o,
    output n2_pkg::word_t    d_instruction_o,
    output n2_pkg::control_t d_control_o,
    output n2_pkg::word_t    d_immediate_o,
    output n2_pkg::word_t    d_a_o,
    output n2_pkg::word_t    d_b_o,
    output logic             d_jumps_o,
    output n2_pkg::word_t    d_target_o
);

  always_ff @(posedge clk_i) begin
    if (rst_i) d_valid_o <= 1'b0;
    else d_valid_o <= hold_i ? d_valid_o && !kill_i : f_enters_i;
    if (!hold_i) begin
      d_pc_o <= f_pc_i;
      d_instruction_o <= f_instruction_i;
    end
  end

  decode u_decode (
      .instruction_i(d_instruction_o),
      .control_o    (d_control_o),
      .immediate_o  (d_immediate_o)
  );

  logic absolute, always_taken;
  assign absolute = d_control_o.pc_source == n2_pkg::PC_ABSOLUTE;
  assign always_taken = d_control_o.code[5:3] == 3'd0;
  assign d_jumps_o = d_valid_o && (absolute || (d_control_o.returns && guess_returns_i) ||
      (d_control_o.pc_source == n2_pkg::PC_BRANCH && (always_taken || d_predicted_taken_i)));
  assign d_target_o = absolute ? {d_pc_o[31:28], d_instruction_o[31:6], 2'b00}
      : d_control_o.returns ? return_guess_i
      : d_pc_o + 32'd4 + {d_immediate_o[31:2], 2'b00};

  n2_pkg::reg_t a, b;
  assign a = d_instruction_o[31:27];
  assign b = d_instruction_o[26:22];
  assign read_a_o = hold_i ? a : f_instruction_i[31:27];
  assign read_b_o = hold_i ? b : f_instruction_i[26:22];

  // The youngest producer wins.
  assign d_a_o = a == 5'd0 ? '0
      : a == e_rd_i ? e_value_i
      : a == m_rd_i ? m_value_i
      : a == a_rd_i ? a_value_i
      : a == w_rd_i ? w_value_i : file_a_i;
  assign d_b_o = b == 5'd0 ? '0
      : b == e_rd_i ? e_value_i
      : b == m_rd_i ? m_value_i
      : b == a_rd_i ? a_value_i
      : b == w_rd_i ? w_value_i : file_b_i;

endmodule

// r0..r31, with registered read ports so that they map to block RAM.
// A read gives the value from before a write at the same edge.
module register_file (
    input logic clk_i,
    input logic rst_i,

    input  logic          read_i,
    input  n2_pkg::reg_t  a_i,
    input  n2_pkg::reg_t  b_i,
    output n2_pkg::word_t a_value_o,
    output n2_pkg::word_t b_value_o,

    input logic          write_i,
    input n2_pkg::reg_t  rd_i,
    input n2_pkg::word_t rd_value_i
);

  n2_pkg::word_t registers_q[32];
  n2_pkg::word_t a_value_q, b_value_q;

  always_ff @(posedge clk_i) begin
    if (write_i) registers_q[rd_i] <= rd_value_i;
    if (read_i) begin
      a_value_q <= registers_q[a_i];
      b_value_q <= registers_q[b_i];
    end
  end

  // RAM cannot be reset, so r0 is made zero on the way out.
  logic a_is_zero_q, b_is_zero_q;
  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      a_is_zero_q <= 1'b1;
      b_is_zero_q <= 1'b1;
    end else if (read_i) begin
      a_is_zero_q <= a_i == 5'd0;
      b_is_zero_q <= b_i == 5'd0;
    end
  end

  assign a_value_o = a_is_zero_q ? '0 : a_value_q;
  assign b_value_o = b_is_zero_q ? '0 : b_value_q;

endmodule

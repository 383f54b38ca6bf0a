// Restoring division in 35 cycles: one to take magnitudes, 32 for the quotient's bits, one for its
// sign, and one in which it is read. The operands must stay as they are throughout.
module divider (
    input logic clk_i,

    input logic          active_i,
    input logic [5:0]    count_i,  // cycles since the division began
    input logic          signed_i,
    input n2_pkg::word_t dividend_i,
    input n2_pkg::word_t divisor_i,

    output logic          done_o,
    output n2_pkg::word_t quotient_o
);

  n2_pkg::word_t remainder_q, divisor_q, quotient_q;

  logic [32:0] trial;
  assign trial = {remainder_q, quotient_q[31]} - {1'b0, divisor_q};

  // The dividend's bits leave quotient_q at the top as the quotient's come in at the bottom.
  always_ff @(posedge clk_i) begin
    if (active_i) begin
      if (count_i == 6'd0) begin
        remainder_q <= '0;
        quotient_q <= signed_i && dividend_i[31] ? -dividend_i : dividend_i;
        divisor_q <= signed_i && divisor_i[31] ? -divisor_i : divisor_i;
      end else if (count_i <= 6'd32) begin
        remainder_q <= trial[32] ? {remainder_q[30:0], quotient_q[31]} : trial[31:0];
        quotient_q <= {quotient_q[30:0], !trial[32]};
      end else if (signed_i && dividend_i[31] != divisor_i[31]) begin
        quotient_q <= -quotient_q;
      end
    end
  end

  assign done_o = count_i == 6'd34;
  assign quotient_o = quotient_q;

endmodule

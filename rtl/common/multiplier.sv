// mul and muli give the low word of the product, and the mulx forms the high word.
module multiplier (
    input  logic [5:3]    code_i,
    input  n2_pkg::word_t a_i,
    input  n2_pkg::word_t b_i,
    output n2_pkg::word_t result_o
);

  logic low_word, a_negative, b_negative;
  assign low_word = code_i[5];
  assign a_negative = code_i[4] && a_i[31];
  assign b_negative = code_i[3] && b_i[31];

  logic [63:0] product;
  assign product = {32'd0, a_i} * {32'd0, b_i};

  // A negative operand was taken as 2^32 too large, which added the other to the high word.
  assign result_o = low_word ? product[31:0]
      : product[63:32] - (a_negative ? b_i : 32'd0) - (b_negative ? a_i : 32'd0);

endmodule

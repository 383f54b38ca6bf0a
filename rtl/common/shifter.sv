// Shifts and rotates.
module shifter (
    input  logic [5:3]    code_i,
    input  n2_pkg::word_t value_i,
    input  logic [4:0]    amount_i,
    output n2_pkg::word_t result_o
);

  logic arithmetic, rotate, right;
  assign arithmetic = code_i[5];
  assign rotate = !code_i[4];
  assign right = code_i[3];

  // One funnel does all five: 32 bits are cut from the value and what is shifted in beside it.
  n2_pkg::word_t fill, unused_high;
  assign fill = rotate ? value_i : {32{arithmetic && value_i[31]}};
  assign {unused_high, result_o} = (right ? {fill, value_i} : {1'b0, value_i, fill[31:1]}) >>
      (right ? amount_i : ~amount_i);

endmodule

// The one-cycle operations: add, subtract, logic and compare. Any other unit gives the sum.
module alu (
    input  n2_pkg::unit_e unit_i,
    input  logic [5:3]    code_i,
    input  n2_pkg::word_t a_i,
    input  n2_pkg::word_t b_i,
    output n2_pkg::word_t result_o
);

  // Branches and compares spell their conditions with the same three bits.
  function automatic logic holds(input logic [2:0] condition, input logic [31:0] a,
                                 input logic [31:0] b);
    unique case (condition)
      3'd1: holds = $signed(a) >= $signed(b);
      3'd2: holds = $signed(a) < $signed(b);
      3'd3: holds = a != b;
      3'd4: holds = a == b;
      3'd5: holds = a >= b;
      3'd6: holds = a < b;
      default: holds = 1'b1;  // br
    endcase
  endfunction

  always_comb begin
    unique case (unit_i)
      n2_pkg::UNIT_SUBTRACT: result_o = a_i - b_i;
      n2_pkg::UNIT_COMPARE: result_o = {31'd0, holds(code_i, a_i, b_i)};
      n2_pkg::UNIT_LOGIC:
      unique case (code_i[4:3])
        2'd0: result_o = ~(a_i | b_i);
        2'd1: result_o = a_i & b_i;
        2'd2: result_o = a_i | b_i;
        2'd3: result_o = a_i ^ b_i;
      endcase
      default: result_o = a_i + b_i;
    endcase
  end

endmodule

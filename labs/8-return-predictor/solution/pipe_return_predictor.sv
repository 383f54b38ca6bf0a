// A small stack of return addresses, from which D guesses the target of a `ret`. It wraps, so deep
// nesting costs only the outer returns their guess.
module pipe_return_predictor (
    input logic clk_i,
    input logic rst_i,

    // As an instruction leaves E: by then, no mispredicted branch can cancel it.
    input logic          push_i,
    input logic          pop_i,
    input n2_pkg::word_t e_pc_i,

    output n2_pkg::word_t guess_o
);

  n2_pkg::word_t addresses_q[8];
  logic [7:0] written_q;  // stands in for a reset of the addresses
  logic [2:0] top_q, above;
  assign above = top_q + 3'd1;

  always_ff @(posedge clk_i) begin
    if (push_i) addresses_q[above] <= e_pc_i + 32'd4;

    if (rst_i) begin
      top_q <= '0;
      written_q <= '0;
    end else if (push_i) begin
      top_q <= above;
      written_q[above] <= 1'b1;
    end else if (pop_i) begin
      top_q <= top_q - 3'd1;
    end
  end

  assign guess_o = written_q[top_q] ? addresses_q[top_q] : '0;

endmodule

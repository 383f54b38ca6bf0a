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

  // TODO: eight return addresses, and the index of the newest.
  assign guess_o = '0;

endmodule

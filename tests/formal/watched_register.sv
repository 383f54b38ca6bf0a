// A register as the program knows it: the last value that a retired instruction wrote there, or
// else what it held at reset. r0 is zero.
module watched_register (
    input logic             clk_i,
    input logic             rst_i,
    input logic [4:0]       number,
    input logic [32*32-1:0] register_file_words,

    input logic        retire_valid_o,
    input logic [4:0]  retire_rd_o,
    input logic [31:0] retire_rd_value_o,

    // Without and with the effect of the instruction that retires in this cycle
    output logic [31:0] value_before,
    output logic [31:0] value_after
);

  logic was_reset_q;
  logic [31:0] value_q, in_file;
  always_comb begin
    in_file = '0;
    for (int i = 1; i < 32; i++) if (number == i) in_file = register_file_words[32*i+:32];
  end

  assign value_before = number == 5'd0 ? '0 : was_reset_q ? in_file : value_q;
  assign value_after = number != 5'd0 && retire_valid_o && retire_rd_o == number ?
      retire_rd_value_o : value_before;

  always_ff @(posedge clk_i) begin
    was_reset_q <= rst_i;
    value_q <= value_after;

    if (!rst_i && number != 5'd0) file_holds_what_retired : assert (in_file == value_after);
  end

endmodule

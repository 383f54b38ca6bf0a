// Faults for `make coverage` to find before it trusts its own report.
module planted (
    input logic        clk_i,
    input logic        rst_i,
    input logic [ 2:0] step_o,
    input logic        retire_valid_o,
    input logic [31:0] retire_instruction_o
);

  logic never_set = 1'b0;
  always @(posedge clk_i) begin
    if (!rst_i && step_o == 3'd7) begin  // there are five steps
      never_set <= 1'b1;
    end
    if (!rst_i && retire_valid_o) planted_to_fail : assert (retire_instruction_o != 32'hf800_283a);  // ret
  end

endmodule

bind step_core planted u_planted (.*);

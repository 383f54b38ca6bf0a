// The operation is the OPX code of the R-type instruction that does it.
module alu (
    input  wire [ 5:0] operation,
    input  wire [31:0] a,
    input  wire [31:0] b,
    output reg  [31:0] result
);
  wire [4:0] amount = b[4:0];
  wire [4:0] rest = -amount;

  always @* begin
    case (operation)
      6'h31: result = a + b;
      6'h39: result = a - b;
      6'h06: result = ~(a | b);
      6'h0e: result = a & b;
      6'h16: result = a | b;
      6'h1e: result = a ^ b;
      6'h00: result = 32'd1;
      6'h08: result = {31'd0, $signed(a) >= $signed(b)};
      6'h10: result = {31'd0, $signed(a) < $signed(b)};
      6'h18: result = {31'd0, a != b};
      6'h20: result = {31'd0, a == b};
      6'h28: result = {31'd0, a >= b};
      6'h30: result = {31'd0, a < b};
      6'h12, 6'h13: result = a << amount;
      6'h1a, 6'h1b: result = a >> amount;
      6'h3a, 6'h3b: result = $signed(a) >>> amount;
      6'h02, 6'h03: result = a << amount | a >> rest;
      6'h0b: result = a >> amount | a << rest;
      default: result = 32'd0;
    endcase
  end
endmodule

// Every instruction that needs neither a multiplier, byte lanes nor exceptions.
module decoder (
    input  wire [31:0] ir,
    output reg  [ 5:0] operation,    // for the ALU, which also makes a branch's comparison
    output reg  [31:0] immediate,
    output wire        uses_b,       // register B, in place of the immediate
    output wire [ 4:0] destination,  // 0 for none
    output wire        is_load,
    output wire        is_store,
    output wire        is_branch,
    output wire        is_absolute,  // call and jmpi
    output wire        is_indirect,  // callr, jmp and ret
    output wire        is_break,
    output wire        links         // the result is the address of the next instruction
);
  wire [5:0] op = ir[5:0], opx = ir[16:11];
  wire [15:0] imm16 = ir[21:6];
  wire r_type = op == 6'h3a;
  wire unused = &ir[31:27];
  reg writes;

  assign is_load = op == 6'h17 || op == 6'h37;
  assign is_store = op == 6'h15 || op == 6'h35;
  assign is_branch = op[2:0] == 3'b110;
  assign is_absolute = op == 6'h00 || op == 6'h01;
  assign is_indirect = r_type && (opx == 6'h05 || opx == 6'h0d || opx == 6'h1d);
  assign is_break = r_type && opx == 6'h34;
  assign links = op == 6'h00 || (r_type && (opx == 6'h1c || opx == 6'h1d));
  assign uses_b = is_branch || (r_type && opx[2:0] != 3'b010);
  assign destination = !writes ? 5'd0 : op == 6'h00 ? 5'd31 : r_type ? ir[21:17] : ir[26:22];

  always @* begin
    operation = 6'h31;
    immediate = {{16{imm16[15]}}, imm16};
    writes = 1'b1;
    case (op)
      6'h00, 6'h04, 6'h17, 6'h37: ;
      6'h08, 6'h10, 6'h18, 6'h20: operation = op;
      6'h28, 6'h30: {operation, immediate} = {op, 16'd0, imm16};
      6'h0c, 6'h14, 6'h1c: {operation, immediate} = {op + 6'd2, 16'd0, imm16};
      6'h2c, 6'h34, 6'h3c: {operation, immediate} = {op - 6'h1e, imm16, 16'd0};
      6'h3a: {operation, immediate, writes} = {opx, 27'd0, ir[10:6], links || !is_indirect};
      default: writes = 1'b0;
    endcase
    if (is_branch) operation = {op[5:3], 3'b000};
  end
endmodule

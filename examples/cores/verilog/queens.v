// A five-step Nios II with the ports of the queens preset.
module queens (
    input  wire        clk,
    input  wire        reset_n,
    output wire [31:0] mem_addr_out,
    output wire [31:0] mem_data_out,
    input  wire [31:0] mem_data_in,
    output wire        mem_read,
    output wire        mem_write,
    output wire        ifetch_out
);
  reg [5:1] T;  // one bit a step
  reg [31:0] PC, PC_Temp, IR, RA, RB, RZ, RM, RY;
  reg [31:0] registers[0:31];

  wire [5:0] operation;
  wire [31:0] immediate, result;
  wire [4:0] destination;
  wire uses_b, is_load, is_store, is_branch, is_absolute, is_indirect, unused_break, links;
  decoder u_decoder (
      IR, operation, immediate, uses_b, destination,
      is_load, is_store, is_branch, is_absolute, is_indirect, unused_break, links
  );
  alu u_alu (operation, RA, uses_b ? RB : immediate, result);

  always @(posedge clk or negedge reset_n) begin
    if (!reset_n) begin
      T  <= 5'b00001;
      PC <= 32'd0;
    end else begin
      T <= {T[4:1], T[5]};
      if (T[1]) PC <= PC + 32'd4;
      if (T[3] && is_branch && result[0]) PC <= PC + immediate;
      if (T[3] && is_absolute) PC <= {PC[31:28], IR[31:6], 2'b00};
      if (T[3] && is_indirect) PC <= RA;
    end
  end

  always @(posedge clk) begin
    if (T[1]) IR <= mem_data_in;
    if (T[2]) RA <= IR[31:27] == 5'd0 ? 32'd0 : registers[IR[31:27]];
    if (T[2]) RB <= IR[26:22] == 5'd0 ? 32'd0 : registers[IR[26:22]];
    if (T[3]) RZ <= result;
    if (T[3]) RM <= RB;
    if (T[3]) PC_Temp <= PC;
    if (T[4]) RY <= is_load ? mem_data_in : links ? PC_Temp : RZ;
    if (T[5]) registers[destination] <= RY;
  end

  assign mem_addr_out = T[1] ? PC : RZ;
  assign mem_data_out = RM;
  assign mem_read = T[1] || (T[4] && is_load);
  assign mem_write = T[4] && is_store;
  assign ifetch_out = T[1];
endmodule

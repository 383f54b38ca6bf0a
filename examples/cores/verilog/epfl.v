// A multicycle Nios II with the ports of the epfl preset: 4 cycles an instruction, and 5 for a load.
module epfl (
    input  wire        clk,
    input  wire        reset_n,
    output wire        read,
    output wire        write,
    output wire [15:0] address,
    input  wire [31:0] rddata,
    output wire [31:0] wrdata
);
  localparam [2:0] Fetch = 0, Receive = 1, Decode = 2, Execute = 3, Keep = 4, Stopped = 5;

  reg [2:0] state;
  reg [15:0] pc;
  reg [31:0] ir;
  reg [31:0] registers[0:31];
  wire [31:0] a = ir[31:27] == 5'd0 ? 32'd0 : registers[ir[31:27]];
  wire [31:0] b = ir[26:22] == 5'd0 ? 32'd0 : registers[ir[26:22]];

  wire [5:0] operation;
  wire [31:0] immediate, result;
  wire [4:0] destination;
  wire uses_b, is_load, is_store, is_branch, is_absolute, is_indirect, is_break, links;
  decoder u_decoder (
      ir, operation, immediate, uses_b, destination,
      is_load, is_store, is_branch, is_absolute, is_indirect, is_break, links
  );
  alu u_alu (operation, a, uses_b ? b : immediate, result);

  always @(posedge clk or negedge reset_n) begin
    if (!reset_n) begin
      state <= Fetch;
      pc <= 16'd0;
    end else begin
      case (state)
        Fetch: state <= Receive;
        Receive: {state, pc} <= {Decode, pc + 16'd4};
        Decode: state <= is_break ? Stopped : Execute;
        Execute: begin
          state <= is_load ? Keep : Fetch;
          if (is_branch && result[0]) pc <= pc + immediate[15:0];
          if (is_absolute) pc <= {ir[19:6], 2'b00};
          if (is_indirect) pc <= a[15:0];
        end
        Keep: state <= Fetch;
        default: ;
      endcase
    end
  end

  always @(posedge clk) begin
    if (state == Receive) ir <= rddata;
    if (state == Execute && !is_load) registers[destination] <= links ? {16'd0, pc} : result;
    if (state == Keep) registers[destination] <= rddata;
  end

  assign read = state == Fetch || (state == Execute && is_load);
  assign write = state == Execute && is_store;
  assign address = state == Execute && (is_load || is_store) ? result[15:0] : pc;
  assign wrdata = b;
endmodule

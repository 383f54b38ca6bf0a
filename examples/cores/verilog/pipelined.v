// A four-stage Nios II with the retirement port: fetch, decode, execute, and memory with write-back.
// It fetches on past a branch, forwards results, and waits a cycle for a value that is being loaded.
module pipelined (
    input wire clk_i,
    input wire rst_i,

    output wire [31:0] instr_address_o,
    output wire        instr_read_o,
    input  wire        instr_waitrequest_i,
    input  wire [31:0] instr_readdata_i,

    output wire [31:0] data_address_o,
    output wire        data_read_o,
    output wire        data_write_o,
    output wire [31:0] data_writedata_o,
    input  wire        data_waitrequest_i,
    input  wire [31:0] data_readdata_i,

    output reg        retire_valid_o,
    output reg [31:0] retire_pc_o,
    output reg [ 4:0] retire_rd_o,
    output reg [31:0] retire_rd_value_o
);
  reg [31:0] registers[0:31];
  reg d_valid, e_valid, m_valid, m_load, m_store;
  reg [31:0] f_pc, d_pc, d_ir, e_pc, e_ir, e_read_a, e_read_b, m_pc, m_result, m_b;
  reg [4:0] m_rd;

  // Memory
  assign data_address_o = m_result;
  assign data_read_o = m_valid && m_load;
  assign data_write_o = m_valid && m_store;
  assign data_writedata_o = m_b;
  wire m_waits = (data_read_o || data_write_o) && data_waitrequest_i;
  wire m_writes = m_valid && m_rd != 5'd0;
  wire [31:0] m_value = m_load ? data_readdata_i : m_result;

  // Execute
  wire [5:0] operation;
  wire [31:0] immediate, result;
  wire [4:0] e_rd;
  wire uses_b, is_load, is_store, is_branch, is_absolute, is_indirect, unused_break, links;
  decoder u_decoder (
      e_ir, operation, immediate, uses_b, e_rd,
      is_load, is_store, is_branch, is_absolute, is_indirect, unused_break, links
  );
  wire forward_a = m_writes && m_rd == e_ir[31:27];
  wire forward_b = m_writes && m_rd == e_ir[26:22];
  wire [31:0] a = forward_a ? m_result : e_read_a;
  wire [31:0] b = forward_b ? m_result : e_read_b;
  alu u_alu (operation, a, uses_b ? b : immediate, result);

  wire [31:0] e_next = e_pc + 32'd4;
  wire jumps = e_valid && (is_absolute || is_indirect || (is_branch && result[0]));
  wire [31:0] target =
      is_branch ? e_next + immediate : is_indirect ? a : {e_pc[31:28], e_ir[31:6], 2'b00};

  // Decode, which reads through the write that is under way
  function [31:0] value_of(input [4:0] number);
    value_of = number == 5'd0 ? 32'd0 : m_writes && m_rd == number ? m_value : registers[number];
  endfunction
  wire needs_load = d_valid && e_valid && is_load && (e_rd == d_ir[31:27] || e_rd == d_ir[26:22]);

  // Fetch
  assign instr_address_o = f_pc;
  assign instr_read_o = 1'b1;

  always @(posedge clk_i) begin
    {retire_pc_o, retire_rd_o, retire_rd_value_o} <= {m_pc, m_rd, m_value};
    retire_valid_o <= m_valid && !m_waits;
    if (!m_waits) begin
      if (m_writes) registers[m_rd] <= m_value;
      {m_valid, m_pc, m_rd, m_load, m_store, m_b} <= {e_valid, e_pc, e_rd, is_load, is_store, b};
      m_result <= links ? e_next : result;

      e_valid <= d_valid && !jumps && !needs_load;
      {e_pc, e_ir} <= {d_pc, d_ir};
      {e_read_a, e_read_b} <= {value_of(d_ir[31:27]), value_of(d_ir[26:22])};

      if (!needs_load) begin
        d_valid <= !jumps && !instr_waitrequest_i;
        {d_pc, d_ir} <= {f_pc, instr_readdata_i};
        f_pc <= jumps ? target : instr_waitrequest_i ? f_pc : f_pc + 32'd4;
      end
    end
    if (rst_i) {f_pc, d_valid, e_valid, m_valid, retire_valid_o} <= 36'd0;
  end
endmodule

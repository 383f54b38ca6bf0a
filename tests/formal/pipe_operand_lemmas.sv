// Forwarding is right: whichever stage reads the watched register has the value that the older
// instructions leave in it.
module pipe_operand_lemmas (
    input logic        clk_i,
    input logic        rst_i,
    input logic [4:0]  number,
    input logic [31:0] value,  // after all that has retired

    // Readers
    input logic        d_reads,
    input logic        e_reads,
    input logic        m_reads,
    input logic        a_reads,
    input logic [31:0] d_from_file,
    input logic [31:0] e_operand,
    input logic [31:0] m_operand,
    input logic [31:0] a_operand,

    // Writers
    input logic [4:0]  m_rd,
    input logic        m_is_late,
    input logic [31:0] m_result,
    input logic [4:0]  a_rd,
    input logic        a_is_late,
    input logic [31:0] a_result,
    input logic        retire_valid_o,
    input logic [4:0]  retire_rd_o,

    input logic kill_m
);

  wire m_writes = number != 5'd0 && m_rd == number;
  wire a_writes = number != 5'd0 && a_rd == number;
  wire w_writes = number != 5'd0 && retire_valid_o && retire_rd_o == number;

  function automatic logic follows_a(input logic [31:0] operand);
    follows_a = a_writes ? !a_is_late && operand == a_result : operand == value;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (d_reads && !w_writes) d_has_value : assert (d_from_file == value);
      if (e_reads && !kill_m)
        e_has_value :
        assert (m_writes ? !m_is_late && e_operand == m_result : follows_a(e_operand));
      if (m_reads && !kill_m) m_has_value : assert (follows_a(m_operand));
      if (a_reads) a_has_value : assert (a_operand == value);
    end
  end

endmodule

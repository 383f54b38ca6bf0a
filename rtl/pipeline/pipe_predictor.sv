// The branch history table: 256 two-bit counters, chosen by the branch's address. It is RAM, so
// it powers up as "weakly not taken" and a reset leaves it alone.
module pipe_predictor (
    input logic clk_i,

    // As a word goes from F to D
    input  logic       look_up_i,
    input  logic [9:2] f_pc_i,
    output logic [1:0] d_counter_o,

    // As a conditional branch leaves M. It brought its counter along, so one read port is enough.
    input logic       train_i,
    input logic [9:2] m_pc_i,
    input logic [1:0] m_counter_i,
    input logic       m_taken_i
);

  logic [1:0] counters_q[256];

  initial begin
    for (int i = 0; i < 256; i++) counters_q[i] = 2'd1;
  end

  logic [1:0] trained;
  always_comb begin
    trained = m_counter_i;
    if (m_taken_i && m_counter_i != 2'd3) trained = m_counter_i + 2'd1;
    if (!m_taken_i && m_counter_i != 2'd0) trained = m_counter_i - 2'd1;
  end

  always @(posedge clk_i) begin
    if (train_i) counters_q[m_pc_i] <= trained;
    if (look_up_i) d_counter_o <= counters_q[f_pc_i];
  end

endmodule

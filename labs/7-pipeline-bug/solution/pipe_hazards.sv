// Every stall and flush of the pipeline is settled here. A flush stays up for as long as its
// instruction stays in its stage, so that a stall cannot hide the bubbles behind a jump.
module pipe_hazards (
    // D
    input logic          d_reads_a_i,
    input logic          d_reads_b_i,
    input n2_pkg::reg_t  d_a_i,
    input n2_pkg::reg_t  d_b_i,
    input logic          d_jumps_i,
    input n2_pkg::word_t d_target_i,

    // E. A late destination is 0 unless the stage holds the producer of a late result.
    input n2_pkg::reg_t e_late_rd_i,
    input logic         e_jumps_i,
    input logic [31:2]  e_target_i,

    // M
    input n2_pkg::reg_t  m_late_rd_i,
    input logic          m_mispredicted_i,
    input logic          m_refetches_i,
    input n2_pkg::word_t m_next_pc_i,

    // A
    input logic          a_raises_i,
    input logic          a_serializes_i,
    input n2_pkg::word_t a_next_pc_i,
    input logic          a_waits_for_bus_i,
    input logic          a_divides_i,
    input logic          a_waits_for_cache_i,

    output n2_pkg::word_t  target_o,
    output logic           kill_f_o,
    output logic           kill_d_o,
    output logic           kill_e_o,
    output logic           kill_m_o,
    output logic           hold_d_o,  // and F
    output logic           hold_a_o,  // and M and E
    output n2_pkg::flush_e flush_o,
    output n2_pkg::stall_e stall_o
);

  assign kill_m_o = a_raises_i || a_serializes_i;
  assign kill_e_o = kill_m_o || m_mispredicted_i || m_refetches_i;
  assign kill_d_o = kill_e_o || e_jumps_i;
  assign kill_f_o = kill_d_o || d_jumps_i;

  // The oldest instruction wins. A misaligned target traps in A, and is fetched rounded down.
  assign target_o = kill_m_o ? a_next_pc_i
      : kill_e_o ? m_next_pc_i
      : kill_d_o ? {e_target_i, 2'b00}
      : d_target_i;

  always_comb begin
    if (a_raises_i) flush_o = n2_pkg::FLUSH_EXCEPTION;
    else if (a_serializes_i) flush_o = n2_pkg::FLUSH_SERIALIZE;
    else if (m_refetches_i) flush_o = n2_pkg::FLUSH_CACHE;
    else if (m_mispredicted_i) flush_o = n2_pkg::FLUSH_MISPREDICTION;
    else if (e_jumps_i) flush_o = n2_pkg::FLUSH_REGISTER_JUMP;
    else if (d_jumps_i) flush_o = n2_pkg::FLUSH_DIRECT_JUMP;
    else flush_o = n2_pkg::FLUSH_NONE;
  end

  logic a_is_late, b_is_late, waits_for_result;
  assign a_is_late = d_reads_a_i && d_a_i != 5'd0 && (d_a_i == e_late_rd_i || d_a_i == m_late_rd_i);
  assign b_is_late = d_reads_b_i && d_b_i != 5'd0 && (d_b_i == e_late_rd_i || d_b_i == m_late_rd_i);
  assign waits_for_result = (a_is_late || b_is_late) && !kill_d_o;

  assign hold_a_o = a_waits_for_bus_i || a_divides_i || a_waits_for_cache_i;
  assign hold_d_o = hold_a_o || waits_for_result;

  always_comb begin
    if (a_waits_for_bus_i) stall_o = n2_pkg::STALL_BUS_WAIT;
    else if (a_divides_i) stall_o = n2_pkg::STALL_DIVIDE;
    else if (a_waits_for_cache_i) stall_o = n2_pkg::STALL_CACHE;
    else if (waits_for_result) stall_o = n2_pkg::STALL_LATE_RESULT;
    else stall_o = n2_pkg::STALL_NONE;
  end

endmodule

// M: the shifter and the multiplier, the verdict on a prediction, and the last stage at which an
// instruction can still give way to an interrupt, or be stopped by the shadow stack.
module pipe_memory (
    input logic clk_i,
    input logic rst_i,
    input logic hold_i,
    input logic interrupt_pending_i,
    input n2_pkg::cause_e shadow_fault_i,

    // From E
    input logic             e_enters_i,
    input n2_pkg::word_t    e_pc_i,
    input n2_pkg::word_t    e_instruction_i,
    input n2_pkg::control_t e_control_i,
    input n2_pkg::word_t    e_a_i,
    input n2_pkg::word_t    e_b_i,
    input logic [1:0]       e_counter_i,
    input n2_pkg::word_t    e_result_i,
    input n2_pkg::word_t    e_next_pc_i,
    input n2_pkg::cause_e   e_cause_i,
    input n2_pkg::reg_t     e_late_rd_i,
    input logic             e_mispredicted_i,

    output logic             m_valid_o,
    output n2_pkg::word_t    m_pc_o,
    output n2_pkg::word_t    m_instruction_o,
    output n2_pkg::control_t m_control_o,
    output n2_pkg::word_t    m_a_o,
    output n2_pkg::word_t    m_b_o,
    output logic [1:0]       m_counter_o,
    output n2_pkg::word_t    m_early_result_o,
    output n2_pkg::word_t    m_result_o,
    output n2_pkg::word_t    m_next_pc_o,
    output n2_pkg::cause_e   m_cause_o,
    output n2_pkg::reg_t     m_rd_o,
    output n2_pkg::reg_t     m_late_rd_o,
    output logic             m_mispredicted_o,
    output logic             m_refetches_o,
    output logic             m_trains_o
);

  n2_pkg::cause_e cause_q;
  n2_pkg::reg_t late_rd_q;
  logic mispredicted_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) m_valid_o <= 1'b0;
    else if (!hold_i) m_valid_o <= e_enters_i;
    if (!hold_i) begin
      m_pc_o <= e_pc_i;
      m_instruction_o <= e_instruction_i;
      m_control_o <= e_control_i;
      m_a_o <= e_a_i;
      m_b_o <= e_b_i;
      m_counter_o <= e_counter_i;
      m_early_result_o <= e_result_i;
      m_next_pc_o <= e_next_pc_i;
      cause_q <= e_cause_i;
      late_rd_q <= e_late_rd_i;
      mispredicted_q <= e_mispredicted_i;
    end
  end

  n2_pkg::word_t shifted, product;

  shifter u_shifter (
      .code_i  (m_control_o.code[5:3]),
      .value_i (m_a_o),
      .amount_i(m_b_o[4:0]),
      .result_o(shifted)
  );

  multiplier u_multiplier (
      .code_i  (m_control_o.code[5:3]),
      .a_i     (m_a_o),
      .b_i     (m_b_o),
      .result_o(product)
  );

  logic refused;
  assign refused = shadow_fault_i != n2_pkg::CAUSE_NONE;
  assign m_cause_o = interrupt_pending_i ? n2_pkg::CAUSE_INTERRUPT
      : refused ? shadow_fault_i : cause_q;
  assign m_result_o = interrupt_pending_i ? '0
      : refused ? (m_control_o.returns ? m_a_o : '0)
      : m_control_o.unit == n2_pkg::UNIT_SHIFT ? shifted
      : m_control_o.unit == n2_pkg::UNIT_MULTIPLY ? product : m_early_result_o;

  assign m_rd_o = m_valid_o ? m_control_o.rd : 5'd0;
  assign m_late_rd_o = m_valid_o ? late_rd_q : 5'd0;
  assign m_mispredicted_o = m_valid_o && mispredicted_q;
  assign m_refetches_o = m_valid_o && m_control_o.system == n2_pkg::SYSTEM_INSTRUCTION_CACHE;
  assign m_trains_o = m_valid_o && m_control_o.pc_source == n2_pkg::PC_BRANCH &&
      m_control_o.code[5:3] != 3'd0 && cause_q == n2_pkg::CAUSE_NONE;

endmodule

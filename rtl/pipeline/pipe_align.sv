// A: the bus transfer, the alignment of loads, the divider and the control registers. All that a
// program can see changes here, at the edge into W, which is what makes exceptions precise.
module pipe_align (
    input logic          clk_i,
    input logic          rst_i,
    input logic          hold_i,
    input n2_pkg::word_t exception_address_i,
    input n2_pkg::word_t break_address_i,

    // From M
    input logic             m_enters_i,
    input n2_pkg::word_t    m_pc_i,
    input n2_pkg::word_t    m_instruction_i,
    input n2_pkg::control_t m_control_i,
    input n2_pkg::word_t    m_a_i,
    input n2_pkg::word_t    m_b_i,
    input n2_pkg::word_t    m_result_i,
    input n2_pkg::word_t    m_next_pc_i,
    input n2_pkg::cause_e   m_cause_i,

    // Data master
    output n2_pkg::word_t address_o,
    output logic          read_o,
    output logic          write_o,
    output logic [3:0]    byteenable_o,
    output n2_pkg::word_t writedata_o,
    input  logic          waitrequest_i,
    input  n2_pkg::word_t readdata_i,

    input n2_pkg::word_t control_value_i,

    output logic            a_valid_o,
    output n2_pkg::word_t   a_pc_o,
    output n2_pkg::word_t   a_instruction_o,
    output n2_pkg::word_t   a_a_o,
    output n2_pkg::word_t   a_b_o,
    output n2_pkg::word_t   a_result_o,  // a data address, or the misaligned one
    output n2_pkg::word_t   a_next_pc_o,
    output n2_pkg::cause_e  a_cause_o,
    output n2_pkg::system_e a_system_o,
    output n2_pkg::reg_t    a_rd_o,
    output n2_pkg::word_t   a_value_o,
    output logic            a_calls_o,
    output logic            a_returns_o,
    output logic            a_raises_o,
    output logic            a_serializes_o,
    output logic            a_waits_for_bus_o,
    output logic            a_divides_o,
    output logic            a_waits_for_cache_o
);

  n2_pkg::control_t control_q;
  logic [5:0] count_q;  // cycles that the instruction has spent here

  logic unused_control;
  assign unused_control = ^control_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) a_valid_o <= 1'b0;
    else if (!hold_i) a_valid_o <= m_enters_i;
    count_q <= hold_i ? count_q + 6'd1 : 6'd0;
    if (!hold_i) begin
      a_pc_o <= m_pc_i;
      a_instruction_o <= m_instruction_i;
      a_a_o <= m_a_i;
      a_b_o <= m_b_i;
      a_result_o <= m_result_i;
      a_cause_o <= m_cause_i;
      control_q <= m_control_i;
      if (m_cause_i == n2_pkg::CAUSE_NONE) a_next_pc_o <= m_next_pc_i;
      else a_next_pc_o <= m_cause_i == n2_pkg::CAUSE_BREAK ? break_address_i : exception_address_i;
    end
  end

  logic completes, divides, divided;
  assign a_raises_o = a_valid_o && a_cause_o != n2_pkg::CAUSE_NONE;
  assign completes = a_valid_o && a_cause_o == n2_pkg::CAUSE_NONE;
  assign divides = completes && control_q.unit == n2_pkg::UNIT_DIVIDE;

  assign address_o = {a_result_o[31:2], 2'b00};
  assign read_o = completes && control_q.load;
  assign write_o = completes && control_q.store;

  n2_pkg::word_t loaded_value, quotient;

  byte_lanes u_byte_lanes (
      .code_i        (control_q.code[4:2]),
      .offset_i      (a_result_o[1:0]),
      .store_value_i (a_b_o),
      .byteenable_o,
      .writedata_o,
      .readdata_i,
      .loaded_value_o(loaded_value)
  );

  divider u_divider (
      .clk_i,
      .active_i  (divides),
      .count_i   (count_q),
      .signed_i  (control_q.code[0]),
      .dividend_i(a_a_o),
      .divisor_i (a_b_o),
      .done_o    (divided),
      .quotient_o(quotient)
  );

  assign a_rd_o = completes ? control_q.rd : a_valid_o ? n2_pkg::link_register_of(a_cause_o) : 5'd0;
  assign a_value_o = a_raises_o ? a_pc_o + 32'd4
      : control_q.load ? loaded_value
      : divides ? quotient
      : control_q.unit == n2_pkg::UNIT_RDCTL ? control_value_i : a_result_o;

  assign a_calls_o = completes && control_q.calls;
  assign a_returns_o = completes && control_q.returns;
  assign a_system_o = control_q.system;
  assign a_serializes_o = completes && (a_system_o == n2_pkg::SYSTEM_WRCTL ||
      a_system_o == n2_pkg::SYSTEM_ERET || a_system_o == n2_pkg::SYSTEM_BRET ||
      a_system_o == n2_pkg::SYSTEM_FLUSH_PIPELINE);
  assign a_waits_for_bus_o = (read_o || write_o) && waitrequest_i;
  assign a_divides_o = divides && !divided;
  assign a_waits_for_cache_o = completes && a_system_o == n2_pkg::SYSTEM_DATA_CACHE &&
      count_q == 6'd0;

`ifdef N2_ASSERTIONS
  avalon_master_rules u_data_rules (
      .clk_i, .rst_i, .address_i(address_o), .read_i(read_o), .write_i(write_o),
      .byteenable_i(byteenable_o), .writedata_i(writedata_o), .waitrequest_i
  );

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (divides) division_ends : assert (count_q <= 6'd34);
      if (divides) divisor_is_not_zero : assert (a_b_o != '0);
      if (read_o || write_o)
        misaligned_stays_off_bus : assert (byteenable_o[a_result_o[1:0]] &&
                                           (byteenable_o & ~(4'b1111 << a_result_o[1:0])) == 4'd0);
      if (a_raises_o || a_serializes_o) flush_never_waits : assert (!hold_i);
    end
  end
`endif

endmodule

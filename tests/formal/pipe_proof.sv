// The proof of `f`. Its lemmas carry the properties from stage to stage, which is what lets
// induction go through. They are proved with the rest, never assumed.
module pipe_proof (
    input logic clk_i
);

  localparam bit Pipelined = 1'b1, Economy = 1'b0;
  `include "surroundings.svh"

  logic f_valid_o, d_valid_o, e_valid_o, m_valid_o, a_valid_o;
  logic [31:0] f_pc_o, d_pc_o, e_pc_o, m_pc_o, a_pc_o;
  logic [31:0] f_instruction_o, d_instruction_o, e_instruction_o, m_instruction_o, a_instruction_o;
  logic [2:0] stall_o, flush_o;
  pipe_core u_core (.*);

  `include "pipe_internals.svh"

  // Fetch: the core's counts agree with the memory's, and the live requests lead on from F.
  wire [31:0] first_awaited = f_pc_o + {queued, 2'b00};
  wire [1:0] live = pending - stale;
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      requests_are_counted : assert (unanswered == pending - held);
      if (unanswered != 0 && stale == 0) oldest_is_next : assert (oldest_address == first_awaited);
      if (unanswered == 2 && live != 0) newest_is_last : assert (newest_address + 4 == request_pc);
      if (held && live != 0) held_is_last : assert (held_address + 4 == request_pc);
      if (queued != 0) first_is_from_memory : assert (is_in_memory(f_pc_o, first_word));
      if (queued == 2) second_is_from_memory : assert (is_in_memory(f_pc_o + 4, second_word));
    end
  end

  // Each stage holds a word from its address, and the control signals of that word.
  function automatic logic was_fetched(input logic [31:0] pc, input logic [31:0] word);
    was_fetched = pc[1:0] == 2'd0 && is_in_memory(pc, word);
  endfunction

  n2_pkg::control_t e_decoded, m_decoded, a_decoded;
  decode u_decode_e (.instruction_i(e_instruction_o), .control_o(e_decoded), .immediate_o());
  decode u_decode_m (.instruction_i(m_instruction_o), .control_o(m_decoded), .immediate_o());
  decode u_decode_a (.instruction_i(a_instruction_o), .control_o(a_decoded), .immediate_o());

  logic [7:0] guess_is_misaligned;
  for (genvar i = 0; i < 8; i++) begin : g_guess
    assign guess_is_misaligned[i] = guesses_written[i] && return_predictor_words[32*i+:2] != 2'd0;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (d_valid_o) d_was_fetched : assert (was_fetched(d_pc_o, d_instruction_o));
      if (e_valid_o) e_was_fetched : assert (was_fetched(e_pc_o, e_instruction_o));
      if (m_valid_o) m_was_fetched : assert (was_fetched(m_pc_o, m_instruction_o));
      if (a_valid_o) a_was_fetched : assert (was_fetched(a_pc_o, a_instruction_o));
      if (e_valid_o) e_is_decoded : assert (e_control == e_decoded);
      if (m_valid_o) m_is_decoded : assert (m_control == m_decoded);
      if (a_valid_o) a_is_decoded : assert (a_control == a_decoded);
      guesses_are_aligned : assert (guess_is_misaligned == '0);
      oldest_is_due : assert (due_pc == (a_valid_o ? a_pc_o : behind_a));
    end
  end

  // What E worked out is still right in M and in A.
  wire m_traps = m_own_cause != n2_pkg::CAUSE_NONE;
  wire m_breaks = m_own_cause == n2_pkg::CAUSE_BREAK;
  wire m_is_late = m_decoded.load || m_decoded.unit >= n2_pkg::UNIT_SHIFT;
  wire a_is_late = a_decoded.load || a_decoded.unit >= n2_pkg::UNIT_SHIFT;

  instruction_rules u_lemmas_in_m (
      .valid(m_valid_o), .pc(m_pc_o), .word(m_instruction_o),
      .a_is_known(1'b1), .a(m_a), .b_is_known(1'b1), .b(m_b), .cause(m_own_cause),
      .next_pc(m_breaks ? break_address_i : m_traps ? exception_address_i : m_next_pc),
      .rd(m_traps ? n2_pkg::link_register_of(m_own_cause) : m_rd),
      .rd_value(m_traps ? m_pc_o + 32'd4 : m_result), .store_data(m_b), .*
  );

  instruction_rules u_lemmas_in_a (
      .valid(a_valid_o), .pc(a_pc_o), .word(a_instruction_o),
      .a_is_known(1'b1), .a(a_a), .b_is_known(1'b1), .b(a_b), .cause(a_cause),
      .next_pc(a_next_pc), .rd(a_rd), .rd_value(a_value), .store_data(a_b), .*
  );

  always_ff @(posedge clk_i) begin
    if (!rst_i && m_valid_o) begin
      m_next_pc_is_aligned : assert (m_next_pc[1:0] == 2'd0);
      m_knows_if_late : assert (m_late_rd == (m_is_late ? m_rd : 5'd0));
      if (m_instruction_o[31:22] == '0 && m_decoded.reads_b) m_keeps_r0 : assert ({m_a, m_b} == '0);
      if (!m_traps) begin
        if (!kill_e && m_decoded.system != n2_pkg::SYSTEM_ERET &&
            m_decoded.system != n2_pkg::SYSTEM_BRET)
          successor_waits_behind_m : assert (behind_m == m_next_pc);
        if (m_decoded.unit == n2_pkg::UNIT_DIVIDE) m_has_divisor : assert (m_b != '0);
        if (m_decoded.load || m_decoded.store)
          m_access_is_aligned :
          assert (m_decoded.code[4] ? m_result[1:0] == 0 : !(m_decoded.code[3] && m_result[0]));
      end
    end
    if (!rst_i && a_valid_o) begin
      a_next_pc_is_aligned : assert (a_next_pc[1:0] == 2'd0);
      if (a_instruction_o[31:22] == '0 && a_decoded.reads_b) a_keeps_r0 : assert ({a_a, a_b} == '0);
    end
  end

  pipe_operand_lemmas u_lemmas_of_a (
      .number(watched_a), .value(a_after),
      .d_reads(d_valid_o && d_instruction_o[31:27] == watched_a), .d_from_file(file_a),
      .e_reads(e_valid_o && e_instruction_o[31:27] == watched_a && e_decoded.reads_a),
      .m_reads(m_valid_o && m_instruction_o[31:27] == watched_a && m_decoded.reads_a),
      .a_reads(a_valid_o && a_instruction_o[31:27] == watched_a && a_decoded.reads_a),
      .e_operand(e_a), .m_operand(m_a), .a_operand(a_a), .*
  );

  pipe_operand_lemmas u_lemmas_of_b (
      .number(watched_b), .value(b_after),
      .d_reads(d_valid_o && d_instruction_o[26:22] == watched_b), .d_from_file(file_b),
      .e_reads(e_valid_o && e_instruction_o[26:22] == watched_b && e_decoded.reads_b),
      .m_reads(m_valid_o && m_instruction_o[26:22] == watched_b && m_decoded.reads_b),
      .a_reads(a_valid_o && a_instruction_o[26:22] == watched_b && a_decoded.reads_b),
      .e_operand(e_b), .m_operand(m_b), .a_operand(a_b), .*
  );

endmodule

// Signals from inside pipe_core, for the lemmas. Yosys has no hierarchical names, so the driver
// connects each wire to the one that its `peek` attribute names. A wrong name is an error.

// Fetch
(* peek = "u_fetch.held_q" *) logic held;
(* peek = "u_fetch.pending_q" *) logic [1:0] pending;
(* peek = "u_fetch.stale_q" *) logic [1:0] stale;
(* peek = "u_fetch.queued_q" *) logic [1:0] queued;
(* peek = "u_fetch.request_pc_q" *) logic [31:0] request_pc;
(* peek = "u_fetch.held_address_q" *) logic [31:0] held_address;
(* peek = "u_fetch.first_q" *) logic [31:0] first_word;
(* peek = "u_fetch.second_q" *) logic [31:0] second_word;
(* peek = "u_return_predictor.written_q" *) logic [7:0] guesses_written;

// D and E
(* peek = "file_a" *) logic [31:0] file_a;
(* peek = "file_b" *) logic [31:0] file_b;
(* peek = "e_a" *) logic [31:0] e_a;
(* peek = "e_b" *) logic [31:0] e_b;
(* peek = "e_control" *) n2_pkg::control_t e_control;
(* peek = "kill_e" *) logic kill_e;

// M
(* peek = "m_a" *) logic [31:0] m_a;
(* peek = "m_b" *) logic [31:0] m_b;
(* peek = "m_next_pc" *) logic [31:0] m_next_pc;
(* peek = "behind_m" *) logic [31:0] behind_m;
(* peek = "m_control" *) n2_pkg::control_t m_control;
(* peek = "m_early_result" *) logic [31:0] m_result;
(* peek = "u_memory.cause_q" *) logic [4:0] m_own_cause;
(* peek = "m_rd" *) logic [4:0] m_rd;
(* peek = "m_late_rd" *) logic [4:0] m_late_rd;
(* peek = "kill_m" *) logic kill_m;

// A
(* peek = "a_a" *) logic [31:0] a_a;
(* peek = "a_b" *) logic [31:0] a_b;
(* peek = "a_result" *) logic [31:0] a_result;
(* peek = "a_value" *) logic [31:0] a_value;
(* peek = "a_next_pc" *) logic [31:0] a_next_pc;
(* peek = "behind_a" *) logic [31:0] behind_a;
(* peek = "u_align.control_q" *) n2_pkg::control_t a_control;
(* peek = "a_cause" *) logic [4:0] a_cause;
(* peek = "a_rd" *) logic [4:0] a_rd;

(* peek_words = "u_return_predictor.addresses_q" *) logic [8*32-1:0] return_predictor_words;

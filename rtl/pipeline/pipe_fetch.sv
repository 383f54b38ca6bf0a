// F: the pipelined instruction master. The address comes straight from the next-PC multiplexer,
// and the word is in F when it arrives. Two places hold the words that arrive during a stall.
module pipe_fetch (
    input logic          clk_i,
    input logic          rst_i,
    input n2_pkg::word_t boot_address_i,

    input logic          hold_i,
    input logic          kill_i,
    input n2_pkg::word_t target_i,

    // Instruction master
    output n2_pkg::word_t address_o,
    output logic          read_o,
    input  logic          waitrequest_i,
    input  logic          readdatavalid_i,
    input  n2_pkg::word_t readdata_i,

    output logic          f_valid_o,
    output n2_pkg::word_t f_pc_o,
    output n2_pkg::word_t f_instruction_o
);

  logic held_q;  // the last request met waitrequest, and must be repeated
  logic [1:0] pending_q;  // requests without a response, the held one included
  logic [1:0] stale_q;  // the oldest of those, which a flush has overtaken
  logic [1:0] queued_q;
  n2_pkg::word_t request_pc_q, held_address_q, first_q, second_q;

  // A request starts only if its word will have a place, so nothing here waits on an input.
  logic starts;
  n2_pkg::word_t next_pc;
  assign starts = !held_q && pending_q + (kill_i ? 2'd0 : queued_q) < 2'd2;
  assign next_pc = kill_i ? target_i : request_pc_q;
  assign read_o = held_q || starts;
  assign address_o = held_q ? held_address_q : next_pc;

  logic arrives, leaves;
  assign arrives = readdatavalid_i && stale_q == 2'd0;
  assign f_valid_o = queued_q != 2'd0 || arrives;
  assign f_instruction_o = queued_q != 2'd0 ? first_q : readdata_i;
  assign leaves = f_valid_o && !hold_i;

  always_ff @(posedge clk_i) begin
    held_address_q <= address_o;
    if (arrives) second_q <= readdata_i;
    if (queued_q == 2'd0 || leaves) first_q <= arrives ? readdata_i : second_q;

    if (rst_i) begin
      request_pc_q <= boot_address_i;
      f_pc_o <= boot_address_i;
      held_q <= 1'b0;
      pending_q <= '0;
      stale_q <= '0;
      queued_q <= '0;
    end else begin
      request_pc_q <= starts ? next_pc + 32'd4 : next_pc;
      held_q <= read_o && waitrequest_i;
      pending_q <= pending_q + {1'b0, starts} - {1'b0, readdatavalid_i};
      if (kill_i) begin
        f_pc_o <= target_i;
        stale_q <= pending_q - {1'b0, readdatavalid_i};
        queued_q <= '0;
      end else begin
        if (leaves) f_pc_o <= f_pc_o + 32'd4;
        if (readdatavalid_i && !arrives) stale_q <= stale_q - 2'd1;
        queued_q <= queued_q + {1'b0, arrives} - {1'b0, leaves};
      end
    end
  end

`ifdef N2_ASSERTIONS
  avalon_master_rules u_instr_rules (
      .clk_i, .rst_i, .address_i(address_o), .read_i(read_o), .write_i(1'b0),
      .byteenable_i(4'b1111), .writedata_i(32'd0), .waitrequest_i
  );

  logic [1:0] ahead;  // words from F onwards that have been asked for
  assign ahead = queued_q + pending_q - stale_q;

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      every_word_has_a_place : assert ({1'b0, pending_q} + {1'b0, queued_q} <= 3'd2);
      stale_words_come_first : assert (stale_q <= pending_q && (stale_q == 0 || queued_q == 0));
      if (held_q) held_request_is_pending : assert (pending_q != 2'd0);
      pc_is_aligned : assert (f_pc_o[1:0] == 2'd0);
      requests_are_in_sequence : assert (request_pc_q == f_pc_o + {28'd0, ahead, 2'b00});
    end
  end
`endif

endmodule

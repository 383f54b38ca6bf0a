// What is proved of every core, in terms of its ports, and the runs that must be possible.
// The rules for the two masters are in rtl/common/avalon_master_rules.sv.
module properties #(
    parameter bit Economy = 1'b0
) (
    input logic        clk_i,
    input logic        rst_i,
    input logic [31:0] boot_address_i,
    input logic [31:0] exception_address_i,
    input logic [31:0] break_address_i,
    input logic        shadow_stack_i,
    input logic        return_predictor_i,

    input logic instr_read_o,
    input logic instr_waitrequest_i,
    input logic data_read_o,
    input logic data_write_o,
    input logic data_waitrequest_i,

    input logic        retire_valid_o,
    input logic [4:0]  retire_cause_o,
    input logic [31:0] retire_pc_o,
    input logic [31:0] retire_instruction_o,
    input logic [31:0] retire_next_pc_o,
    input logic [4:0]  retire_rd_o,
    input logic [31:0] retire_rd_value_o,
    input logic [31:0] retire_store_data_o,

    input logic        watches_word,
    input logic [31:0] watched_address,
    input logic [31:0] watched_word,
    input logic [4:0]  watched_a,
    input logic [4:0]  watched_b,
    input logic [31:0] a_before,
    input logic [31:0] b_before,

    output logic [31:0] due_pc  // of the first instruction that has yet to retire
);

  `include "encodings.svh"

  wire [31:0] word = retire_instruction_o;
  wire [4:0] a = word[31:27];
  wire [4:0] b = word[26:22];

  instruction_rules #(.Economy(Economy)) u_rules (
      .valid(retire_valid_o), .pc(retire_pc_o),
      .a_is_known(a == watched_a), .a(a_before), .b_is_known(b == watched_b), .b(b_before),
      .cause(retire_cause_o), .next_pc(retire_next_pc_o), .rd(retire_rd_o),
      .rd_value(retire_rd_value_o), .store_data(retire_store_data_o), .*
  );

  logic [31:0] last_next_pc_q;
  assign due_pc = retire_valid_o ? retire_next_pc_o : last_next_pc_q;

  wire completes = retire_valid_o && retire_cause_o == Completed;
  wire adds_r0 = completes && word[5:0] == RType && word[16:11] == Add && a == 5'd0 && b == 5'd0;

  always_ff @(posedge clk_i) begin
    last_next_pc_q <= rst_i ? boot_address_i : due_pc;

    if (!rst_i && retire_valid_o) begin
      pc_follows_from_last : assert (retire_pc_o == last_next_pc_q);
      if (watches_word && retire_pc_o == watched_address)
        word_is_the_one_at_pc : assert (word == watched_word);
      if (adds_r0) r0_stays_zero : assert (retire_rd_value_o == '0);
    end
  end

  // The last instruction to retire, and whether a master has had to wait.
  logic called_q, loaded_ra_q, wrote_r0_q, fetch_waited_q, data_waited_q;
  logic [31:0] written_q;
  wire calls = completes && word[5:0] == Call;
  wire returns = completes && word == RetWord && watched_a == 5'd31;
  wire returns_to_caller = returns && called_q && retire_next_pc_o == written_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {called_q, loaded_ra_q, wrote_r0_q, fetch_waited_q, data_waited_q} <= '0;
    end else begin
      if (instr_read_o && instr_waitrequest_i) fetch_waited_q <= 1'b1;
      if ((data_read_o || data_write_o) && data_waitrequest_i) data_waited_q <= 1'b1;
      if (retire_valid_o) begin
        called_q <= calls;
        loaded_ra_q <= completes && word[5:0] == Ldw && b == 5'd31;
        wrote_r0_q <= completes && word[5:0] == Ldw && b == 5'd0 && retire_rd_value_o != '0;
        written_q <= retire_rd_value_o;
      end

      plain_call_and_ret : cover (returns_to_caller && !shadow_stack_i && !return_predictor_i);
      strapped_call_and_ret : cover (returns_to_caller && shadow_stack_i && return_predictor_i);
      call_after_slow_fetch : cover (calls && fetch_waited_q);
      ret_after_slow_load_of_ra : cover (returns && loaded_ra_q && data_waited_q);
      r0_read_after_write : cover (adds_r0 && wrote_r0_q);
      if (retire_valid_o) begin
        interrupted_call : cover (word[5:0] == Call && retire_cause_o == Interrupt);
        interrupted_ret : cover (word == RetWord && retire_cause_o == Interrupt);
        refused_ret : cover (word == RetWord && retire_cause_o == ShadowMismatch);
      end
    end
  end

endmodule

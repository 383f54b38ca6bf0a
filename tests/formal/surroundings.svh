// All that surrounds a core in a proof, under the names of its ports. There is no `assume`: every
// input is free, or is built from free ones, so the assumptions cannot contradict each other.
// The including module sets Pipelined and Economy.

// No other register has a start value, so this one reset stands for a reset in any state.
logic rst_i = 1'b1;
always_ff @(posedge clk_i) rst_i <= 1'b0;

(* anyconst *) logic [31:2] boot_word, exception_word, break_word;
(* anyconst *) logic [31:0] exit_address_i;
(* anyconst *) logic shadow_stack_i, return_predictor_i;
wire [31:0] boot_address_i = {boot_word, 2'b00};
wire [31:0] exception_address_i = {exception_word, 2'b00};
wire [31:0] break_address_i = {break_word, 2'b00};

(* anyseq *) logic [31:0] irq_i, data_readdata_i;
(* anyseq *) logic instr_waitrequest_i, data_waitrequest_i;

logic [31:0] instr_address_o, instr_readdata_i, data_address_o, data_writedata_o;
logic instr_read_o, instr_readdatavalid_i, data_read_o, data_write_o;
logic [3:0] data_byteenable_o;

logic retire_valid_o, retire_load_o, retire_store_o;
logic [4:0] retire_cause_o, retire_rd_o;
logic [31:0] retire_pc_o, retire_instruction_o, retire_next_pc_o, retire_rd_value_o;
logic [31:0] retire_address_o, retire_store_data_o;

logic status_o, estatus_o, bstatus_o;
logic [4:0] exception_o;
logic [31:0] ienable_o, badaddr_o, shadow_top_o, shadow_depth_o;

// The solver picks what is watched, so what holds for these holds for any address or register.
(* anyconst *) logic watches_word;
(* anyconst *) logic [31:0] watched_address, watched_word;
(* anyconst *) logic [4:0] watched_a, watched_b;

logic [1:0] unanswered;
logic [31:0] oldest_address, newest_address;
instruction_memory #(.Pipelined(Pipelined)) u_memory (.*);

// For the registers' values at reset. See pipe_internals.svh for the attribute.
(* peek_words = "u_register_file.registers_q" *) logic [32*32-1:0] register_file_words;

logic [31:0] a_before, a_after, b_before, b_after;
watched_register u_a (.number(watched_a), .value_before(a_before), .value_after(a_after), .*);
watched_register u_b (.number(watched_b), .value_before(b_before), .value_after(b_after), .*);

logic [31:0] due_pc;
properties #(.Economy(Economy)) u_properties (.*);

function automatic logic is_in_memory(input logic [31:0] address, input logic [31:0] word);
  is_in_memory = !watches_word || address != watched_address || word == watched_word;
endfunction

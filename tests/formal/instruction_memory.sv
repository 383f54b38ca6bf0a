// Every program at once: any word may come back from any fetch, except that the watched address
// holds the watched word. Pipelined answers come in order, a cycle or any longer time later.
module instruction_memory #(
    parameter bit Pipelined = 1'b0
) (
    input logic clk_i,
    input logic rst_i,

    input logic        watches_word,
    input logic [31:0] watched_address,
    input logic [31:0] watched_word,

    input  logic [31:0] instr_address_o,
    input  logic        instr_read_o,
    input  logic        instr_waitrequest_i,
    output logic        instr_readdatavalid_i,
    output logic [31:0] instr_readdata_i,

    output logic [1:0]  unanswered,
    output logic [31:0] oldest_address,
    output logic [31:0] newest_address
);

  (* anyseq *) logic ready;
  (* anyseq *) logic [31:0] any_word;

  logic [31:0] answered_address;
  assign answered_address = Pipelined ? oldest_address : instr_address_o;
  assign instr_readdatavalid_i = ready && (!Pipelined || unanswered != 2'd0);
  assign instr_readdata_i = watches_word && answered_address == watched_address &&
      (Pipelined ? instr_readdatavalid_i : !instr_waitrequest_i) ? watched_word : any_word;

  if (Pipelined) begin : g_queue
    logic accepts;
    logic [1:0] left;
    assign accepts = instr_read_o && !instr_waitrequest_i;
    assign left = unanswered - instr_readdatavalid_i;

    always_ff @(posedge clk_i) begin
      unanswered <= rst_i ? 2'd0 : left + accepts;
      if (accepts) newest_address <= instr_address_o;
      if (left == 2'd0) oldest_address <= instr_address_o;
      else if (instr_readdatavalid_i) oldest_address <= newest_address;

      if (!rst_i) queue_is_long_enough : assert (unanswered <= 2'd2);
    end
  end else begin : g_no_queue
    assign {unanswered, oldest_address, newest_address} = '0;
  end

endmodule

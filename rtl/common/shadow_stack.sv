// A second copy of each return address, where software cannot write. The newest is in a register
// and the rest in RAM, whose read takes a cycle: two commits must be a cycle apart, which the
// bubble behind every call and return sees to.
module shadow_stack #(
    parameter int Depth = 16384  // a power of two
) (
    input logic          clk_i,
    input logic          rst_i,
    input logic          enable_i,
    input n2_pkg::word_t exit_address_i,  // the boot code's return address, which is never popped

    // The instruction to check, before it has any effect
    input  logic           check_call_i,
    input  logic           check_ret_i,
    input  n2_pkg::word_t  target_i,
    output n2_pkg::cause_e fault_o,

    // The instruction that completes at this edge
    input logic          push_i,
    input logic          pop_i,
    input n2_pkg::word_t return_address_i,

    output n2_pkg::word_t top_o,
    output n2_pkg::word_t depth_o
);

  localparam int IndexBits = $clog2(Depth);

  n2_pkg::word_t below_q[Depth];
  n2_pkg::word_t second_q;
  logic [IndexBits:0] depth_q, shallower;
  assign shallower = depth_q - 1'b1;
  assign depth_o = {{(31 - IndexBits) {1'b0}}, depth_q};

  always_comb begin
    fault_o = n2_pkg::CAUSE_NONE;
    if (enable_i) begin
      if (check_ret_i && target_i != top_o) fault_o = n2_pkg::CAUSE_SHADOW_STACK_MISMATCH;
      if (check_call_i && depth_q[IndexBits]) fault_o = n2_pkg::CAUSE_SHADOW_STACK_OVERFLOW;
    end
  end

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      if (push_i) below_q[depth_q[IndexBits-1:0]] <= top_o;
      second_q <= below_q[shallower[IndexBits-1:0]];
    end

    if (rst_i) begin
      top_o   <= exit_address_i;
      depth_q <= '0;
    end else if (enable_i && push_i) begin
      top_o   <= return_address_i;
      depth_q <= depth_q + 1'b1;
    end else if (enable_i && pop_i && depth_q != '0) begin
      top_o   <= second_q;
      depth_q <= shallower;
    end
  end

`ifdef N2_ASSERTIONS
  logic committed_q;
  always_ff @(posedge clk_i) committed_q <= !rst_i && (push_i || pop_i);

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      depth_is_in_range : assert (depth_o <= Depth);
      if (enable_i && push_i) push_has_room : assert (!depth_q[IndexBits] && !pop_i);
      if (committed_q) commits_are_apart : assert (!push_i && !pop_i);
    end
  end
`endif

endmodule

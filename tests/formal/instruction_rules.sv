// What one instruction must do, from the instruction set and with nothing taken from rtl/.
// The properties apply these rules to the retirement port, and the lemmas to earlier stages.
module instruction_rules #(
    parameter bit Economy = 1'b0  // drops the low bits of a misaligned target
) (
    input logic        clk_i,
    input logic        rst_i,
    input logic        shadow_stack_i,
    input logic [31:0] exception_address_i,
    input logic [31:0] break_address_i,

    input logic        valid,
    input logic [31:0] pc,
    input logic [31:0] word,
    input logic        a_is_known,
    input logic [31:0] a,
    input logic        b_is_known,
    input logic [31:0] b,

    input logic [4:0]  cause,
    input logic [31:0] next_pc,
    input logic [4:0]  rd,
    input logic [31:0] rd_value,
    input logic [31:0] store_data
);

  `include "encodings.svh"

  wire [5:0] op = word[5:0];
  wire [5:0] opx = word[16:11];
  wire r_type = op == RType;

  wire is_call = op == Call;
  wire is_callr = r_type && opx == Callr;
  wire is_ret = r_type && opx == Ret;
  wire is_add = r_type && opx == Add;
  wire jumps_to_a = is_callr || is_ret || (r_type && (opx == Jmp || opx == Eret || opx == Bret));

  logic is_branch, taken;
  always_comb begin
    is_branch = 1'b1;
    case (op)
      Br: taken = 1'b1;
      Bge: taken = $signed(a) >= $signed(b);
      Blt: taken = $signed(a) < $signed(b);
      Bne: taken = a != b;
      Beq: taken = a == b;
      Bgeu: taken = a >= b;
      Bltu: taken = a < b;
      default: {is_branch, taken} = 2'b00;
    endcase
  end

  wire [31:0] following = pc + 32'd4;
  wire [31:0] target = is_call || op == Jmpi ? {pc[31:28], word[31:6], 2'b00}
      : jumps_to_a ? a
      : taken ? following + {{16{word[21]}}, word[21:6]} : following;
  wire target_is_known = jumps_to_a ? a_is_known
      : !is_branch || op == Br || (a_is_known && b_is_known);
  wire goes_to_target = next_pc == (Economy ? {target[31:2], 2'b00} : target);

  wire trap_has_reason = cause == Interrupt ||
      (shadow_stack_i && cause == (is_ret ? ShadowMismatch : ShadowOverflow)) ||
      (!Economy && cause == MisalignedDestination && target[1:0] != 2'd0);

  always_ff @(posedge clk_i) begin
    if (!rst_i && valid && cause == Completed) begin
      if (is_call) call_links : assert (rd == 5'd31 && rd_value == following);
      if (is_callr) callr_links : assert (rd == 5'd31 && rd_value == following);
      if (is_call) call_goes_to_target : assert (goes_to_target);
      if (is_callr && a_is_known) callr_goes_to_target : assert (goes_to_target);
      if (word == RetWord && a_is_known) ret_goes_to_ra : assert (goes_to_target);
      if (target_is_known) next_pc_is_right : assert (goes_to_target);

      // Two instructions that show their operands on the retirement port
      if (is_add && a_is_known && b_is_known) add_reads_registers : assert (rd_value == a + b);
      if (op == Stw && b_is_known) stw_reads_register : assert (store_data == b);
    end

    if (!rst_i && valid && cause != Completed) begin
      trap_goes_to_vector :
      assert (next_pc == (cause == Break ? break_address_i : exception_address_i));
      trap_links : assert (rd == (cause == Break ? 5'd30 : 5'd29) && rd_value == following);
      // Otherwise a core that trapped on every call would keep all the rules above.
      if ((is_call || is_callr || is_ret) && target_is_known)
        call_or_ret_traps_for_a_reason : assert (trap_has_reason);
    end
  end

endmodule

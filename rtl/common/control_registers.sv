// The control registers, and what exceptions, eret, bret and wrctl do to them.
module control_registers #(
    parameter bit Economy = 1'b0  // no `exception` or `badaddr` register
) (
    input logic          clk_i,
    input logic          rst_i,
    input n2_pkg::word_t irq_i,

    // The instruction that takes effect at this edge, if commit_i is set.
    input logic            commit_i,
    input n2_pkg::cause_e  cause_i,
    input n2_pkg::word_t   bad_address_i,
    input n2_pkg::system_e system_i,
    input logic [4:0]      number_i,
    input n2_pkg::word_t   value_i,

    output n2_pkg::word_t value_o,
    output logic          interrupt_pending_o,

    output logic          status_o,
    output logic          estatus_o,
    output logic          bstatus_o,
    output n2_pkg::word_t ienable_o,
    output logic [4:0]    exception_o,
    output n2_pkg::word_t badaddr_o
);

  localparam logic [4:0] Status = 5'd0;
  localparam logic [4:0] Estatus = 5'd1;
  localparam logic [4:0] Bstatus = 5'd2;
  localparam logic [4:0] Ienable = 5'd3;
  localparam logic [4:0] Ipending = 5'd4;
  localparam logic [4:0] Exception = 5'd7;
  localparam logic [4:0] Badaddr = 5'd12;

  logic has_address;
  assign has_address = cause_i == n2_pkg::CAUSE_MISALIGNED_DATA ||
      cause_i == n2_pkg::CAUSE_MISALIGNED_DESTINATION ||
      cause_i == n2_pkg::CAUSE_SHADOW_STACK_MISMATCH;

  // PIE is the only bit that status, estatus and bstatus have.
  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      status_o <= 1'b0;
      estatus_o <= 1'b0;
      bstatus_o <= 1'b0;
      ienable_o <= '0;
      exception_o <= '0;
      badaddr_o <= '0;
    end else if (commit_i) begin
      if (cause_i == n2_pkg::CAUSE_BREAK) begin
        status_o <= 1'b0;
        bstatus_o <= status_o;
      end else if (cause_i != n2_pkg::CAUSE_NONE) begin
        status_o <= 1'b0;
        estatus_o <= status_o;
        if (!Economy) exception_o <= cause_i;
        if (!Economy && has_address) badaddr_o <= bad_address_i;
      end else if (system_i == n2_pkg::SYSTEM_ERET) begin
        status_o <= estatus_o;
      end else if (system_i == n2_pkg::SYSTEM_BRET) begin
        status_o <= bstatus_o;
      end else if (system_i == n2_pkg::SYSTEM_WRCTL) begin
        unique case (number_i)
          Status:  status_o <= value_i[0];
          Estatus: estatus_o <= value_i[0];
          Bstatus: bstatus_o <= value_i[0];
          Ienable: ienable_o <= value_i;
          default: ;
        endcase
      end
    end
  end

  always_comb begin
    unique case (number_i)
      Status:    value_o = {31'd0, status_o};
      Estatus:   value_o = {31'd0, estatus_o};
      Bstatus:   value_o = {31'd0, bstatus_o};
      Ienable:   value_o = ienable_o;
      Ipending:  value_o = irq_i & ienable_o;
      Exception: value_o = {25'd0, exception_o, 2'b00};
      Badaddr:   value_o = badaddr_o;
      default:   value_o = '0;
    endcase
  end

  assign interrupt_pending_o = status_o && (irq_i & ienable_o) != '0;

endmodule

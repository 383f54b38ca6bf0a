// The step counter.
module step_sequencer #(
    parameter bit Economy = 1'b0  // decodes in one cycle of T2 and reads in the next
) (
    input logic clk_i,
    input logic rst_i,

    input logic fetch_waits_i,
    input logic execute_done_i,
    input logic memory_waits_i,
    input logic memory_done_i,

    output n2_pkg::step_e step_o,
    output logic [5:0]    count_o,    // cycles spent in this step, less those waiting for the bus
    output logic          retired_o   // the cycle before this one was T5
);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      step_o <= n2_pkg::T1;
      count_o <= '0;
      retired_o <= 1'b0;
    end else begin
      count_o <= '0;
      retired_o <= step_o == n2_pkg::T5;
      unique case (step_o)
        n2_pkg::T1: if (!fetch_waits_i) step_o <= n2_pkg::T2;
        n2_pkg::T2:
        if (Economy && count_o == 6'd0) count_o <= 6'd1;
        else step_o <= n2_pkg::T3;
        n2_pkg::T3:
        if (execute_done_i) step_o <= n2_pkg::T4;
        else count_o <= count_o + 6'd1;
        n2_pkg::T4:
        if (!memory_waits_i) begin
          if (memory_done_i) step_o <= n2_pkg::T5;
          else count_o <= count_o + 6'd1;
        end
        default: step_o <= n2_pkg::T1;
      endcase
    end
  end

`ifdef N2_ASSERTIONS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      step_is_legal : assert (step_o >= n2_pkg::T1 && step_o <= n2_pkg::T5);
      if (step_o == n2_pkg::T1 || step_o == n2_pkg::T5) count_is_idle : assert (count_o == 6'd0);
      if (step_o == n2_pkg::T2) decode_ends : assert (count_o <= {5'd0, Economy});
      if (retired_o) retires_in_t1 : assert (step_o == n2_pkg::T1);
    end
  end
`endif

endmodule

// A core between registers, on four pins, so that place and route measures the core alone.
// The retirement port and the probe are left open, as they would be in a product.
module synth_top #(
    parameter bit Pipelined = 1'b0,
    parameter bit Economy   = 1'b0,
    parameter bit Options   = 1'b0   // a shadow stack of 256 entries, and the return predictor
) (
    input  logic clk_i,
    input  logic rst_i,
    input  logic serial_i,
    output logic parity_o
);

  logic rst_q;
  logic [98:0] inputs_q;
  logic [102:0] outputs, outputs_q;

  always_ff @(posedge clk_i) begin
    rst_q <= rst_i;
    inputs_q <= {inputs_q[97:0], serial_i};
    outputs_q <= outputs;
    parity_o <= ^outputs_q;
  end

  `define CORE_PORTS \
      .clk_i, .rst_i(rst_q), \
      .boot_address_i(32'h0), .exception_address_i(32'h20), .break_address_i(32'h0a00_0020), \
      .exit_address_i(32'h0), .shadow_stack_i(Options), .return_predictor_i(Options), \
      .irq_i(inputs_q[31:0]), .instr_readdata_i(inputs_q[63:32]), \
      .data_readdata_i(inputs_q[95:64]), .instr_waitrequest_i(inputs_q[96]), \
      .instr_readdatavalid_i(inputs_q[97]), .data_waitrequest_i(inputs_q[98]), \
      .instr_address_o(outputs[31:0]), .data_address_o(outputs[63:32]), \
      .data_writedata_o(outputs[95:64]), .data_byteenable_o(outputs[99:96]), \
      .instr_read_o(outputs[100]), .data_read_o(outputs[101]), .data_write_o(outputs[102])

  /* verilator lint_off PINMISSING */
  if (Pipelined) begin : g_pipeline
    pipe_core #(.ShadowDepth(256)) u_core (`CORE_PORTS);
  end else begin : g_step
    step_core #(.Economy(Economy), .ShadowDepth(256)) u_core (`CORE_PORTS);
  end
  /* verilator lint_on PINMISSING */

  `undef CORE_PORTS

endmodule

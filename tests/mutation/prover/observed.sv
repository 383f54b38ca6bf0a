// A core from its reset on, under any legal input, and all that can be seen of it. As in
// testbench/bench/signals.h, a payload counts only while its transfer or stage is valid.
module observed (
    input logic        clk_i,
    input logic [15:0] mutant_i,

    input logic [31:0] irq_i,
    input logic        instr_waitrequest_i,
    input logic        answer_i,
    input logic [31:0] instr_readdata_i,
    input logic        data_waitrequest_i,
    input logic [31:0] data_readdata_i,

    output logic [1023:0] seen_o
);

  logic running_q = 1'b0;
  always_ff @(posedge clk_i) running_q <= 1'b1;

  // The straps keep whatever they power up with.
  logic [31:2] boot_q, exception_q, break_q, exit_q;
  logic [1:0] options_q;
  always_ff @(posedge clk_i) begin
    {boot_q, exception_q, break_q, exit_q} <= {boot_q, exception_q, break_q, exit_q};
    options_q <= options_q;
  end

  logic instr_read_o, data_read_o, data_write_o, retire_valid_o, retire_load_o, retire_store_o;
  logic status_o, estatus_o, bstatus_o;
  logic [3:0] data_byteenable_o;
  logic [4:0] retire_cause_o, retire_rd_o, exception_o;
  logic [31:0] instr_address_o, data_address_o, data_writedata_o, retire_pc_o, retire_instruction_o;
  logic [31:0] retire_next_pc_o, retire_rd_value_o, retire_address_o, retire_store_data_o;
  logic [31:0] ienable_o, badaddr_o, shadow_top_o, shadow_depth_o;
  logic [511:0] probe;

`ifdef PIPELINE
  logic f_valid_o, d_valid_o, e_valid_o, m_valid_o, a_valid_o;
  logic [2:0] stall_o, flush_o;
  logic [31:0] f_pc_o, d_pc_o, e_pc_o, m_pc_o, a_pc_o;
  logic [31:0] f_instruction_o, d_instruction_o, e_instruction_o, m_instruction_o, a_instruction_o;
  assign probe = {
    f_valid_o ? {1'b1, f_pc_o, f_instruction_o} : 65'd0,
    d_valid_o ? {1'b1, d_pc_o, d_instruction_o} : 65'd0,
    e_valid_o ? {1'b1, e_pc_o, e_instruction_o} : 65'd0,
    m_valid_o ? {1'b1, m_pc_o, m_instruction_o} : 65'd0,
    a_valid_o ? {1'b1, a_pc_o, a_instruction_o} : 65'd0,
    stall_o, flush_o
  };
`else
  logic interrupted_o;
  logic [2:0] step_o;
  logic [5:0] count_o;
  logic [31:0] pc_o, pc_temp_o, ir_o, ra_o, rb_o, rz_o, rm_o, ry_o;
  assign probe = {interrupted_o, step_o, count_o, pc_o, pc_temp_o, ir_o, ra_o, rb_o, rz_o, rm_o, ry_o};
`endif

  // Only a read that was accepted is answered.
  logic [1:0] unanswered_q = 2'd0;
  logic instr_readdatavalid_i;
  assign instr_readdatavalid_i = answer_i && unanswered_q != 2'd0;
  always_ff @(posedge clk_i) begin
    unanswered_q <= unanswered_q + (running_q && instr_read_o && !instr_waitrequest_i) - instr_readdatavalid_i;
  end

  core u_core (
      .*,
      .rst_i              (!running_q),
      .boot_address_i     ({boot_q, 2'b00}),
      .exception_address_i({exception_q, 2'b00}),
      .break_address_i    ({break_q, 2'b00}),
      .exit_address_i     ({exit_q, 2'b00}),
      .shadow_stack_i     (options_q[0]),
      .return_predictor_i (options_q[1])
  );

  logic addressed;
  assign addressed = retire_load_o || retire_store_o || retire_cause_o != 5'd0;

  assign seen_o = !running_q ? '0 : {
    instr_read_o ? {1'b1, instr_address_o} : 33'd0,
    data_read_o || data_write_o ? {data_read_o, data_write_o, data_byteenable_o, data_address_o} : 38'd0,
    data_write_o ? data_writedata_o : 32'd0,
    !retire_valid_o ? 205'd0 : {
      1'b1, retire_pc_o, retire_instruction_o, retire_next_pc_o, retire_cause_o, retire_rd_o,
      retire_load_o, retire_store_o,
      retire_rd_o != 5'd0 ? retire_rd_value_o : 32'd0,
      addressed ? retire_address_o : 32'd0,
      retire_store_o ? retire_store_data_o : 32'd0
    },
    status_o, estatus_o, bstatus_o, exception_o, ienable_o, badaddr_o, shadow_top_o, shadow_depth_o,
    probe
  };

endmodule

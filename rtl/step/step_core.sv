// A Nios II on the textbook's five-step datapath. With Economy set, it has the timing and the
// instruction set of Intel's Nios II/e.
module step_core #(
    parameter bit Economy = 1'b0,
    parameter int ShadowDepth = 16384
) (
    input logic clk_i,
    input logic rst_i,  // synchronous

    input logic [31:0] boot_address_i,
    input logic [31:0] exception_address_i,
    input logic [31:0] break_address_i,
    input logic [31:0] exit_address_i,  // where the shadow stack lets the boot code return to
    input logic        shadow_stack_i,
    input logic        return_predictor_i,

    input logic [31:0] irq_i,

    // Avalon-MM instruction master
    output logic [31:0] instr_address_o,
    output logic        instr_read_o,
    input  logic        instr_waitrequest_i,
    input  logic        instr_readdatavalid_i,
    input  logic [31:0] instr_readdata_i,

    // Avalon-MM data master
    output logic [31:0] data_address_o,
    output logic        data_read_o,
    output logic        data_write_o,
    output logic [ 3:0] data_byteenable_o,
    output logic [31:0] data_writedata_o,
    input  logic        data_waitrequest_i,
    input  logic [31:0] data_readdata_i,

    // Retirement: valid for one cycle, straight after an instruction changed the registers
    output logic        retire_valid_o,
    output logic [ 4:0] retire_cause_o,
    output logic [31:0] retire_pc_o,
    output logic [31:0] retire_instruction_o,
    output logic [31:0] retire_next_pc_o,
    output logic [ 4:0] retire_rd_o,
    output logic [31:0] retire_rd_value_o,
    output logic        retire_load_o,
    output logic        retire_store_o,
    output logic [31:0] retire_address_o,
    output logic [31:0] retire_store_data_o,

    // Probe of the control registers
    output logic        status_o,
    output logic        estatus_o,
    output logic        bstatus_o,
    output logic [31:0] ienable_o,
    output logic [ 4:0] exception_o,
    output logic [31:0] badaddr_o,
    output logic [31:0] shadow_top_o,
    output logic [31:0] shadow_depth_o,

    // Probe of the datapath
    output logic [ 2:0] step_o,
    output logic [ 5:0] count_o,
    output logic        interrupted_o,
    output logic [31:0] pc_o,
    output logic [31:0] pc_temp_o,
    output logic [31:0] ir_o,
    output logic [31:0] ra_o,
    output logic [31:0] rb_o,
    output logic [31:0] rz_o,
    output logic [31:0] rm_o,
    output logic [31:0] ry_o
);

  // Reads are not pipelined, and nothing is fetched ahead.
  logic unused_inputs;
  assign unused_inputs = instr_readdatavalid_i ^ return_predictor_i;

  n2_pkg::step_e step;
  n2_pkg::control_t control;
  n2_pkg::cause_e shadow_fault, raised, cause;
  n2_pkg::reg_t a, b;
  n2_pkg::word_t ir_address, immediate, next_pc, bad_address, control_value;
  logic read_registers, write_register, interrupt_pending;
  logic execute_done, memory_waits, memory_done;

  step_sequencer #(
      .Economy(Economy)
  ) u_sequencer (
      .clk_i,
      .rst_i,
      .fetch_waits_i (instr_waitrequest_i),
      .execute_done_i(execute_done),
      .memory_waits_i(memory_waits),
      .memory_done_i (memory_done),
      .step_o        (step),
      .count_o,
      .retired_o     (retire_valid_o)
  );

  step_fetch u_fetch (
      .clk_i,
      .rst_i,
      .boot_address_i,
      .step_i       (step),
      .change_pc_i  (execute_done),
      .next_pc_i    (next_pc),
      .read_o       (instr_read_o),
      .waitrequest_i(instr_waitrequest_i),
      .readdata_i   (instr_readdata_i),
      .pc_o,
      .pc_temp_o,
      .ir_o,
      .ir_address_o (ir_address)
  );

  step_decode #(
      .Economy(Economy)
  ) u_decode (
      .clk_i,
      .rst_i,
      .step_i             (step),
      .count_i            (count_o),
      .ir_i               (ir_o),
      .interrupt_pending_i(interrupt_pending),
      .read_o             (read_registers),
      .a_o                (a),
      .b_o                (b),
      .control_o          (control),
      .immediate_o        (immediate),
      .interrupted_o
  );

  register_file u_register_file (
      .clk_i,
      .rst_i,
      .read_i    (read_registers),
      .a_i       (a),
      .b_i       (b),
      .a_value_o (ra_o),
      .b_value_o (rb_o),
      .write_i   (write_register),
      .rd_i      (retire_rd_o),
      .rd_value_i(ry_o)
  );

  step_execute #(
      .Economy(Economy)
  ) u_execute (
      .clk_i,
      .rst_i,
      .exception_address_i,
      .break_address_i,
      .step_i         (step),
      .count_i        (count_o),
      .control_i      (control),
      .immediate_i    (immediate),
      .ir_i           (ir_o[31:6]),
      .ir_address_i   (ir_address),
      .ra_i           (ra_o),
      .rb_i           (rb_o),
      .interrupted_i  (interrupted_o),
      .shadow_fault_i (shadow_fault),
      .done_o         (execute_done),
      .next_pc_o      (next_pc),
      .raised_o       (raised),
      .bad_address_o  (bad_address),
      .control_value_i(control_value),
      .rz_o,
      .rm_o,
      .cause_o        (cause)
  );

  control_registers #(
      .Economy(Economy)
  ) u_control_registers (
      .clk_i,
      .rst_i,
      .irq_i,
      .commit_i           (execute_done),
      .cause_i            (raised),
      .bad_address_i      (bad_address),
      .system_i           (control.system),
      .number_i           (ir_o[10:6]),
      .value_i            (ra_o),
      .value_o            (control_value),
      .interrupt_pending_o(interrupt_pending),
      .status_o,
      .estatus_o,
      .bstatus_o,
      .ienable_o,
      .exception_o,
      .badaddr_o
  );

  logic completes;
  assign completes = execute_done && raised == n2_pkg::CAUSE_NONE;

  shadow_stack #(
      .Depth(ShadowDepth)
  ) u_shadow_stack (
      .clk_i,
      .rst_i,
      .enable_i        (shadow_stack_i),
      .exit_address_i,
      .check_call_i    (control.calls),
      .check_ret_i     (control.returns),
      .target_i        (ra_o),
      .fault_o         (shadow_fault),
      .push_i          (completes && control.calls),
      .pop_i           (completes && control.returns),
      .return_address_i(pc_o),
      .top_o           (shadow_top_o),
      .depth_o         (shadow_depth_o)
  );

  step_memory_port #(
      .Economy(Economy)
  ) u_memory_port (
      .clk_i,
      .rst_i,
      .step_i       (step),
      .count_i      (count_o),
      .control_i    (control),
      .cause_i      (cause),
      .pc_temp_i    (pc_temp_o),
      .rz_i         (rz_o),
      .rm_i         (rm_o),
      .address_o    (data_address_o),
      .read_o       (data_read_o),
      .write_o      (data_write_o),
      .byteenable_o (data_byteenable_o),
      .writedata_o  (data_writedata_o),
      .waitrequest_i(data_waitrequest_i),
      .readdata_i   (data_readdata_i),
      .waits_o      (memory_waits),
      .done_o       (memory_done),
      .ry_o
  );

  step_write_back u_write_back (
      .step_i   (step),
      .control_i(control),
      .cause_i  (cause),
      .write_o  (write_register),
      .rd_o     (retire_rd_o),
      .loaded_o (retire_load_o),
      .stored_o (retire_store_o)
  );

  assign instr_address_o = pc_o;
  assign step_o = step;

  // In the first cycle of the next T1, every register still holds what the instruction left there.
  assign retire_cause_o = cause;
  assign retire_pc_o = ir_address;
  assign retire_instruction_o = ir_o;
  assign retire_next_pc_o = pc_o;
  assign retire_rd_value_o = ry_o;
  assign retire_address_o = rz_o;
  assign retire_store_data_o = rm_o;

`ifdef N2_ASSERTIONS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      one_master_at_a_time : assert (!(instr_read_o && (data_read_o || data_write_o)));
      if (step == n2_pkg::T3) begin
        if (a == 5'd0) r0_is_zero_as_a : assert (ra_o == '0);
        if (b == 5'd0) r0_is_zero_as_b : assert (rb_o == '0);
      end
      if (shadow_stack_i && completes && control.returns)
        ret_matches_shadow : assert (ra_o == shadow_top_o);
    end
  end
`endif

endmodule

// T4: the load or store, and the choice of what RY hands to T5.
module step_memory_port #(
    parameter bit Economy = 1'b0  // spends cycles after the transfer on lining up narrow data
) (
    input logic          clk_i,
    input logic          rst_i,
    input n2_pkg::step_e step_i,
    input logic [5:0]    count_i,

    // From the steps before
    input n2_pkg::control_t control_i,
    input n2_pkg::cause_e   cause_i,
    input n2_pkg::word_t    pc_temp_i,
    input n2_pkg::word_t    rz_i,
    input n2_pkg::word_t    rm_i,

    // Data master
    output n2_pkg::word_t address_o,
    output logic          read_o,
    output logic          write_o,
    output logic [3:0]    byteenable_o,
    output n2_pkg::word_t writedata_o,
    input  logic          waitrequest_i,
    input  n2_pkg::word_t readdata_i,

    output logic          waits_o,
    output logic          done_o,
    output n2_pkg::word_t ry_o
);

  logic unused_control;
  assign unused_control = ^control_i;

  logic starts, raised, uses_bus;
  assign starts = step_i == n2_pkg::T4 && count_i == 6'd0;
  assign raised = cause_i != n2_pkg::CAUSE_NONE;
  assign uses_bus = (control_i.load || control_i.store) && !raised;

  assign address_o = {rz_i[31:2], 2'b00};
  assign read_o = starts && uses_bus && control_i.load;
  assign write_o = starts && uses_bus && control_i.store;
  assign waits_o = (read_o || write_o) && waitrequest_i;

  logic [5:0] last_count;
  assign last_count = control_i.store || control_i.code[4] ? 6'd1 : control_i.code[3] ? 6'd4 : 6'd5;
  assign done_o = !Economy || !uses_bus || count_i == last_count;

  n2_pkg::word_t loaded_value;

  byte_lanes u_byte_lanes (
      .code_i        (control_i.code[4:2]),
      .offset_i      (rz_i[1:0]),
      .store_value_i (rm_i),
      .byteenable_o,
      .writedata_o,
      .readdata_i,
      .loaded_value_o(loaded_value)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      ry_o <= '0;
    end else if (starts && !waits_o) begin
      // TODO 3: an exception sends PC_Temp on to its link register. A call must do so too.
      if (raised) ry_o <= pc_temp_i;
      else ry_o <= control_i.load ? loaded_value : rz_i;
    end
  end

endmodule

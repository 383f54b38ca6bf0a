// T1, and the registers that make the instruction address: PC and PC_Temp.
module step_fetch (
    input logic          clk_i,
    input logic          rst_i,
    input n2_pkg::word_t boot_address_i,
    input n2_pkg::step_e step_i,

    // From T3
    input logic          change_pc_i,
    input n2_pkg::word_t next_pc_i,

    // Instruction master; its address is PC
    output logic          read_o,
    input  logic          waitrequest_i,
    input  n2_pkg::word_t readdata_i,

    output n2_pkg::word_t pc_o,
    output n2_pkg::word_t pc_temp_o,
    output n2_pkg::word_t ir_o,
    output n2_pkg::word_t ir_address_o
);

  assign read_o = step_i == n2_pkg::T1;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      pc_o <= boot_address_i;
      pc_temp_o <= '0;
      ir_o <= '0;
      ir_address_o <= '0;
    end else if (read_o && !waitrequest_i) begin
      ir_o <= readdata_i;
      ir_address_o <= pc_o;
      pc_o <= pc_o + 32'd4;
    end else if (change_pc_i) begin
      // PC has already advanced, so PC_Temp captures the return address of a call.
      pc_temp_o <= pc_o;
      pc_o <= next_pc_i;
    end
  end

`ifdef N2_ASSERTIONS
  avalon_master_rules u_instr_rules (
      .clk_i, .rst_i, .address_i(pc_o), .read_i(read_o), .write_i(1'b0),
      .byteenable_i(4'b1111), .writedata_i(32'd0), .waitrequest_i
  );

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      pc_is_aligned : assert (pc_o[1:0] == 2'd0 && ir_address_o[1:0] == 2'd0);
      if (change_pc_i) pc_changes_in_t3 : assert (step_i == n2_pkg::T3);
      if (step_i == n2_pkg::T2 || step_i == n2_pkg::T3)
        pc_has_advanced : assert (pc_o == ir_address_o + 32'd4);
      if (step_i == n2_pkg::T4 || step_i == n2_pkg::T5)
        pc_temp_is_return_address : assert (pc_temp_o == ir_address_o + 32'd4);
    end
  end
`endif

endmodule

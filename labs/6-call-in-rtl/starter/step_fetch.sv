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
      // TODO 1: keep the return address in PC_Temp before PC loses it.
      pc_o <= next_pc_i;
    end
  end

endmodule

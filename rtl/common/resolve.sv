// Where an instruction sends PC, and the exception that it raises, if any.
module resolve #(
    parameter bit Economy = 1'b0  // no checks: low address bits are dropped
) (
    input n2_pkg::control_t control_i,
    input logic [31:6]      instruction_i,
    input n2_pkg::word_t    pc_i,
    input n2_pkg::word_t    a_i,
    input n2_pkg::word_t    b_i,
    input n2_pkg::word_t    alu_result_i,  // a branch's condition, or a data address

    output n2_pkg::word_t  next_pc_o,
    output n2_pkg::cause_e cause_o,
    output n2_pkg::word_t  bad_address_o  // 0 unless the cause is a misalignment
);

  logic unused_control;
  assign unused_control = ^control_i;

  n2_pkg::word_t target;
  always_comb begin
    target = pc_i + 32'd4;
    unique case (control_i.pc_source)
      n2_pkg::PC_ABSOLUTE: target = {pc_i[31:28], instruction_i, 2'b00};
      n2_pkg::PC_REGISTER: target = a_i;
      n2_pkg::PC_BRANCH:
      if (alu_result_i[0]) target = target + {{16{instruction_i[21]}}, instruction_i[21:6]};
      default: ;
    endcase
  end
  assign next_pc_o = {target[31:2], 2'b00};

  logic misaligned_data, division_fails;
  assign misaligned_data = (control_i.load || control_i.store) &&
      (control_i.code[4] ? alu_result_i[1:0] != 2'd0 : control_i.code[3] && alu_result_i[0]);
  assign division_fails = control_i.unit == n2_pkg::UNIT_DIVIDE &&
      (b_i == '0 || (control_i.code[0] && a_i == 32'h8000_0000 && b_i == 32'hffff_ffff));

  always_comb begin
    cause_o = control_i.cause;
    bad_address_o = '0;
    if (!Economy) begin
      if (misaligned_data) begin
        cause_o = n2_pkg::CAUSE_MISALIGNED_DATA;
        bad_address_o = alu_result_i;
      end else if (target[1:0] != 2'd0) begin
        cause_o = n2_pkg::CAUSE_MISALIGNED_DESTINATION;
        bad_address_o = target;
      end else if (division_fails) begin
        cause_o = n2_pkg::CAUSE_DIVISION_ERROR;
      end
    end
  end

endmodule

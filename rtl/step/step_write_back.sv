// T5: RY goes to the destination register. For `call` that is r31, the link register.
module step_write_back (
    input n2_pkg::step_e    step_i,
    input n2_pkg::control_t control_i,
    input n2_pkg::cause_e   cause_i,

    // To the register file; the value is RY
    output logic         write_o,
    output n2_pkg::reg_t rd_o,

    // To the retirement port
    output logic loaded_o,
    output logic stored_o
);

  logic unused_control;
  assign unused_control = ^control_i;

  logic completed;
  assign completed = cause_i == n2_pkg::CAUSE_NONE;

  assign write_o = step_i == n2_pkg::T5;
  assign rd_o = completed ? control_i.rd : n2_pkg::link_register_of(cause_i);
  assign loaded_o = completed && control_i.load;
  assign stored_o = completed && control_i.store;

endmodule

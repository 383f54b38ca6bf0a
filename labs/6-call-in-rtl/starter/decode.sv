// An instruction word to its control signals.
module decode #(
    parameter bit Economy = 1'b0  // no multiplier and no divider
) (
    input  n2_pkg::word_t    instruction_i,
    output n2_pkg::control_t control_o,
    output n2_pkg::word_t    immediate_o
);

  localparam logic [4:0] Ra = 5'd31;

  logic [5:0] op, opx;
  logic [15:0] imm16;
  n2_pkg::reg_t b, c;
  logic r_type;
  assign op = instruction_i[5:0];
  assign opx = instruction_i[16:11];
  assign imm16 = instruction_i[21:6];
  assign b = instruction_i[26:22];
  assign c = instruction_i[21:17];
  assign r_type = op == 6'h3a;

  logic unused_a;
  assign unused_a = ^instruction_i[31:27];

  // The low five bits serve as the shift amount of the R type.
  always_comb begin
    unique case (op)
      6'h2c, 6'h34, 6'h3c: immediate_o = {imm16, 16'd0};  // andhi orhi xorhi
      6'h0c, 6'h14, 6'h1c, 6'h28, 6'h30:  // andi ori xori cmpgeui cmpltui
      immediate_o = {16'd0, imm16};
      default: immediate_o = {{16{imm16[15]}}, imm16};
    endcase
  end

  // What an opcode is, as far as its operands go.
  typedef enum logic [2:0] {
    FORM_NONE,
    FORM_A,      // reads rA
    FORM_A_B,    // reads rA and rB
    FORM_C,      // writes rC
    FORM_C_A_B,
    FORM_C_A_IMM,
    FORM_B_A_IMM,
    FORM_A_IMM
  } form_e;

  form_e form;
  n2_pkg::unit_e unit;
  n2_pkg::pc_source_e pc_source;
  n2_pkg::system_e system;
  n2_pkg::cause_e cause;
  logic calls, links, load, store;

  always_comb begin
    form = FORM_NONE;
    unit = n2_pkg::UNIT_ADD;
    pc_source = n2_pkg::PC_NEXT;
    system = n2_pkg::SYSTEM_NONE;
    cause = n2_pkg::CAUSE_NONE;
    calls = 1'b0;
    links = 1'b0;
    load = 1'b0;
    store = 1'b0;

    if (r_type) begin
      unique case (opx)
        // TODO 5: callr, OPX 0x1d
        // TODO 4: ret, OPX 0x05
        6'h0d: begin form = FORM_A; pc_source = n2_pkg::PC_REGISTER; end  // jmp
        6'h1c: begin form = FORM_C; links = 1'b1; end  // nextpc
        6'h31: form = FORM_C_A_B;  // add
        6'h39: begin form = FORM_C_A_B; unit = n2_pkg::UNIT_SUBTRACT; end  // sub
        // nor and or xor
        6'h06, 6'h0e, 6'h16, 6'h1e: begin form = FORM_C_A_B; unit = n2_pkg::UNIT_LOGIC; end
        // cmpge cmplt cmpne cmpeq cmpgeu cmpltu
        6'h08, 6'h10, 6'h18, 6'h20, 6'h28, 6'h30: begin
          form = FORM_C_A_B;
          unit = n2_pkg::UNIT_COMPARE;
        end
        // rol ror sll srl sra
        6'h03, 6'h0b, 6'h13, 6'h1b, 6'h3b: begin form = FORM_C_A_B; unit = n2_pkg::UNIT_SHIFT; end
        // roli slli srli srai
        6'h02, 6'h12, 6'h1a, 6'h3a: begin form = FORM_C_A_IMM; unit = n2_pkg::UNIT_SHIFT; end
        // mulxuu mulxsu mulxss mul
        6'h07, 6'h17, 6'h1f, 6'h27: begin form = FORM_C_A_B; unit = n2_pkg::UNIT_MULTIPLY; end
        6'h24, 6'h25: begin form = FORM_C_A_B; unit = n2_pkg::UNIT_DIVIDE; end  // divu div
        6'h26: begin form = FORM_C; unit = n2_pkg::UNIT_RDCTL; end  // rdctl
        6'h2e: begin form = FORM_A; system = n2_pkg::SYSTEM_WRCTL; end  // wrctl
        6'h01, 6'h09: begin  // eret bret
          form = FORM_A;
          pc_source = n2_pkg::PC_REGISTER;
          system = opx[3] ? n2_pkg::SYSTEM_BRET : n2_pkg::SYSTEM_ERET;
        end
        6'h2d: cause = n2_pkg::CAUSE_TRAP;
        6'h34: cause = n2_pkg::CAUSE_BREAK;
        6'h04: system = n2_pkg::SYSTEM_FLUSH_PIPELINE;  // flushp
        // flushi initi
        6'h0c, 6'h29: begin form = FORM_A; system = n2_pkg::SYSTEM_INSTRUCTION_CACHE; end
        6'h36: ;  // sync
        default: cause = n2_pkg::CAUSE_ILLEGAL;
      endcase
    end else begin
      unique case (op)
        // TODO 2: call, OP 0x00
        6'h01: pc_source = n2_pkg::PC_ABSOLUTE;  // jmpi
        // br bge blt bne beq bgeu bltu
        6'h06, 6'h0e, 6'h16, 6'h1e, 6'h26, 6'h2e, 6'h36: begin
          form = op == 6'h06 ? FORM_NONE : FORM_A_B;
          unit = n2_pkg::UNIT_COMPARE;
          pc_source = n2_pkg::PC_BRANCH;
        end
        6'h04: form = FORM_B_A_IMM;  // addi
        // andi ori xori andhi orhi xorhi
        6'h0c, 6'h14, 6'h1c, 6'h2c, 6'h34, 6'h3c: begin
          form = FORM_B_A_IMM;
          unit = n2_pkg::UNIT_LOGIC;
        end
        // cmpgei cmplti cmpnei cmpeqi cmpgeui cmpltui
        6'h08, 6'h10, 6'h18, 6'h20, 6'h28, 6'h30: begin
          form = FORM_B_A_IMM;
          unit = n2_pkg::UNIT_COMPARE;
        end
        6'h24: begin form = FORM_B_A_IMM; unit = n2_pkg::UNIT_MULTIPLY; end  // muli
        // ldbu ldb ldhu ldh ldw, and their io forms
        6'h03, 6'h07, 6'h0b, 6'h0f, 6'h17, 6'h23, 6'h27, 6'h2b, 6'h2f, 6'h37: begin
          form = FORM_B_A_IMM;
          load = 1'b1;
        end
        // stb sth stw, and their io forms
        6'h05, 6'h0d, 6'h15, 6'h25, 6'h2d, 6'h35: begin form = FORM_A_IMM; store = 1'b1; end
        // initda flushda initd flushd
        6'h13, 6'h1b, 6'h33, 6'h3b: begin form = FORM_A_IMM; system = n2_pkg::SYSTEM_DATA_CACHE; end
        6'h32: cause = n2_pkg::CAUSE_UNIMPLEMENTED;  // custom
        default: cause = n2_pkg::CAUSE_ILLEGAL;
      endcase
    end

    if (Economy && (unit == n2_pkg::UNIT_MULTIPLY || unit == n2_pkg::UNIT_DIVIDE)) begin
      cause = n2_pkg::CAUSE_UNIMPLEMENTED;
    end
  end

  n2_pkg::reg_t rd;
  always_comb begin
    unique case (form)
      FORM_C, FORM_C_A_B, FORM_C_A_IMM: rd = c;
      FORM_B_A_IMM: rd = b;
      default: rd = 5'd0;  // TODO 2: a call writes a register too
    endcase
  end

  assign control_o.code = r_type ? opx : op;
  assign control_o.unit = unit;
  assign control_o.pc_source = pc_source;
  assign control_o.system = system;
  assign control_o.cause = cause;
  assign control_o.rd = rd;
  assign control_o.reads_a = form != FORM_NONE && form != FORM_C;
  assign control_o.reads_b = form == FORM_A_B || form == FORM_C_A_B || store;
  assign control_o.use_immediate = form == FORM_C_A_IMM || form == FORM_B_A_IMM || form == FORM_A_IMM;
  assign control_o.calls = calls;
  assign control_o.returns = r_type && opx == 6'h05;
  assign control_o.links = links || calls;
  assign control_o.load = load;
  assign control_o.store = store;

endmodule

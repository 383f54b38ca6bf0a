// Types that the cores share.
package n2_pkg;

  typedef logic [31:0] word_t;
  typedef logic [4:0] reg_t;

  typedef enum logic [2:0] {
    T1 = 3'd1,
    T2 = 3'd2,
    T3 = 3'd3,
    T4 = 3'd4,
    T5 = 3'd5
  } step_e;

  // Intel's cause codes. The last three take numbers that Intel leaves free.
  typedef enum logic [4:0] {
    CAUSE_NONE                   = 5'd0,
    CAUSE_INTERRUPT              = 5'd2,
    CAUSE_TRAP                   = 5'd3,
    CAUSE_UNIMPLEMENTED          = 5'd4,
    CAUSE_ILLEGAL                = 5'd5,
    CAUSE_MISALIGNED_DATA        = 5'd6,
    CAUSE_MISALIGNED_DESTINATION = 5'd7,
    CAUSE_DIVISION_ERROR         = 5'd8,
    CAUSE_SHADOW_STACK_MISMATCH  = 5'd24,
    CAUSE_SHADOW_STACK_OVERFLOW  = 5'd25,
    CAUSE_BREAK                  = 5'd31
  } cause_e;

  typedef enum logic [2:0] {
    UNIT_ADD,
    UNIT_SUBTRACT,
    UNIT_LOGIC,
    UNIT_COMPARE,
    UNIT_SHIFT,
    UNIT_MULTIPLY,
    UNIT_DIVIDE,
    UNIT_RDCTL
  } unit_e;

  typedef enum logic [1:0] {
    PC_NEXT,
    PC_BRANCH,
    PC_ABSOLUTE,
    PC_REGISTER
  } pc_source_e;

  typedef enum logic [2:0] {
    SYSTEM_NONE,
    SYSTEM_WRCTL,
    SYSTEM_ERET,
    SYSTEM_BRET,
    SYSTEM_FLUSH_PIPELINE,
    SYSTEM_INSTRUCTION_CACHE,
    SYSTEM_DATA_CACHE
  } system_e;

  typedef struct packed {
    // OP, or OPX for the R type. Its bits choose among the operations of a unit.
    logic [5:0] code;
    unit_e      unit;
    pc_source_e pc_source;
    system_e    system;
    cause_e     cause;  // one that the opcode alone raises
    reg_t       rd;     // 0 for none
    logic       reads_a;
    logic       reads_b;
    logic       use_immediate;
    logic       calls;
    logic       returns;
    logic       links;  // the result is the address of the next instruction
    logic       load;
    logic       store;
  } control_t;

  // Why the pipeline's instruction stream starts again, and from which stage.
  typedef enum logic [2:0] {
    FLUSH_NONE,
    FLUSH_DIRECT_JUMP,    // D
    FLUSH_REGISTER_JUMP,  // E
    FLUSH_MISPREDICTION,  // M
    FLUSH_CACHE,          // M
    FLUSH_SERIALIZE,      // A
    FLUSH_EXCEPTION       // A
  } flush_e;

  typedef enum logic [2:0] {
    STALL_NONE,
    STALL_LATE_RESULT,  // D
    STALL_BUS_WAIT,     // A
    STALL_DIVIDE,       // A
    STALL_CACHE         // A
  } stall_e;

  // An exception is a call that the program did not write: its link register is ba or ea.
  function automatic logic [4:0] link_register_of(input logic [4:0] cause);
    link_register_of = cause == n2_pkg::CAUSE_BREAK ? 5'd30 : 5'd29;
  endfunction

endpackage

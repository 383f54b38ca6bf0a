// Bytes and halfwords on the 32-bit data bus. Address bits below the size are ignored.
module byte_lanes (
    input logic [4:2] code_i,
    input logic [1:0] offset_i,

    input  n2_pkg::word_t store_value_i,
    output logic [3:0]    byteenable_o,
    output n2_pkg::word_t writedata_o,

    input  n2_pkg::word_t readdata_i,
    output n2_pkg::word_t loaded_value_o
);

  logic is_word, is_half, is_signed;
  assign is_word = code_i[4];
  assign is_half = code_i[3];
  assign is_signed = code_i[2];

  // A narrow store repeats its data in every lane.
  always_comb begin
    if (is_word) begin
      byteenable_o = 4'b1111;
      writedata_o = store_value_i;
    end else if (is_half) begin
      byteenable_o = offset_i[1] ? 4'b1100 : 4'b0011;
      writedata_o = {2{store_value_i[15:0]}};
    end else begin
      byteenable_o = 4'b0001 << offset_i;
      writedata_o = {4{store_value_i[7:0]}};
    end
  end

  logic [15:0] half;
  logic [7:0] low_byte;
  assign half = offset_i[1] ? readdata_i[31:16] : readdata_i[15:0];
  assign low_byte = offset_i[0] ? half[15:8] : half[7:0];

  assign loaded_value_o = is_word ? readdata_i
      : is_half ? {{16{is_signed && half[15]}}, half}
      : {{24{is_signed && low_byte[7]}}, low_byte};

endmodule

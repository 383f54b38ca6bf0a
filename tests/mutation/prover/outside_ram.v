// The shadow stack's RAM is too large for the prover. If both copies of the core write alike and
// read at the same address, then they read the same word: so that is demanded, and the word is free.
(* techmap_celltype = "$mem_v2" *)
module outside_ram (RD_CLK, RD_EN, RD_ARST, RD_SRST, RD_ADDR, RD_DATA, WR_CLK, WR_EN, WR_ADDR, WR_DATA);
  parameter ABITS = 1, WIDTH = 1, RD_PORTS = 1, WR_PORTS = 1, RD_CLK_ENABLE = 0;
  parameter MEMID = 0, SIZE = 0, OFFSET = 0, INIT = 0, RD_CLK_POLARITY = 0, RD_TRANSPARENCY_MASK = 0,
      RD_COLLISION_X_MASK = 0, RD_WIDE_CONTINUATION = 0, RD_CE_OVER_SRST = 0, RD_ARST_VALUE = 0,
      RD_SRST_VALUE = 0, RD_INIT_VALUE = 0, WR_CLK_ENABLE = 0, WR_CLK_POLARITY = 0,
      WR_PRIORITY_MASK = 0, WR_WIDE_CONTINUATION = 0;
  input RD_CLK, RD_EN, RD_ARST, RD_SRST, WR_CLK;
  input [ABITS-1:0] RD_ADDR, WR_ADDR;
  input [WIDTH-1:0] WR_EN, WR_DATA;
  output [WIDTH-1:0] RD_DATA;

  wire _TECHMAP_FAIL_ = RD_PORTS != 1 || WR_PORTS != 1 || RD_CLK_ENABLE != 0;

  (* shared, keep *) wire [WIDTH-1:0] word;
  (* compared, keep *) wire [2*(ABITS+WIDTH)-1:0] access = {RD_ADDR, WR_EN, WR_EN & WR_DATA, WR_ADDR & {ABITS{|WR_EN}}};
  assign RD_DATA = word;
endmodule

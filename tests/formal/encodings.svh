// OP, OPX and cause codes, stated again so that a slip in rtl/ is not shared.
localparam logic [5:0] Call = 6'h00, Jmpi = 6'h01, Stw = 6'h15, Ldw = 6'h17, RType = 6'h3a;
localparam logic [5:0] Br = 6'h06, Bge = 6'h0e, Blt = 6'h16, Bne = 6'h1e, Beq = 6'h26;
localparam logic [5:0] Bgeu = 6'h2e, Bltu = 6'h36;
localparam logic [5:0] Eret = 6'h01, Ret = 6'h05, Bret = 6'h09, Jmp = 6'h0d, Callr = 6'h1d;
localparam logic [5:0] Add = 6'h31;
localparam logic [31:0] RetWord = 32'hf800283a;
localparam logic [4:0] Completed = 5'd0, Interrupt = 5'd2, MisalignedDestination = 5'd7;
localparam logic [4:0] ShadowMismatch = 5'd24, ShadowOverflow = 5'd25, Break = 5'd31;

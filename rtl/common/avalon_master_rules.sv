// What Avalon-MM asks of a master. Like every assertion in the RTL, it exists only when
// N2_ASSERTIONS is defined.
`ifdef N2_ASSERTIONS
module avalon_master_rules (
    input logic          clk_i,
    input logic          rst_i,
    input n2_pkg::word_t address_i,
    input logic          read_i,
    input logic          write_i,
    input logic [3:0]    byteenable_i,
    input n2_pkg::word_t writedata_i,
    input logic          waitrequest_i
);

  // Write data means nothing in a read, so it may change there.
  logic [69:0] request, request_q;
  assign request = {read_i, write_i, address_i, byteenable_i, write_i ? writedata_i : 32'd0};

  logic requests, waited_q;
  assign requests = read_i || write_i;

  always_ff @(posedge clk_i) begin
    waited_q  <= !rst_i && requests && waitrequest_i;
    request_q <= request;

    if (!rst_i) begin
      if (waited_q) request_holds : assert (request == request_q);
      reads_or_writes : assert (!(read_i && write_i));
      if (requests) begin
        address_is_aligned : assert (address_i[1:0] == 2'd0);
        lanes_are_aligned :
        assert ($onehot(byteenable_i) || byteenable_i == 4'b0011 || byteenable_i == 4'b1100 ||
                byteenable_i == 4'b1111);
      end
    end
  end

endmodule
`endif

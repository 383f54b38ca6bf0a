// A techmap that turns assertions and covers into named wires, to become the circuit's outputs.
module \$assert (input A, input EN);
  (* keep *) wire \_TECHMAP_REPLACE_.fails = EN && !A;
  (* keep *) wire \_TECHMAP_REPLACE_.reached = EN;
endmodule

module \$cover (input A, input EN);
  (* keep *) wire \_TECHMAP_REPLACE_.reached = EN && A;
endmodule

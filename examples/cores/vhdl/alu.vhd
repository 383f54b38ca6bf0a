-- The operation is the OPX code of the R-type instruction that does it.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity alu is
  port (
    operation : in  natural range 0 to 63;
    a, b      : in  unsigned(31 downto 0);
    result    : out unsigned(31 downto 0)
  );
end entity;

architecture behaviour of alu is
  function truth (holds : boolean) return unsigned is begin
    return to_unsigned(boolean'pos(holds), 32);
  end function;
begin
  process (operation, a, b)
    variable amount : natural range 0 to 31;
  begin
    amount := to_integer(to_01(b(4 downto 0)));
    case operation is
      when 16#39# => result <= a - b;
      when 16#06# => result <= a nor b;
      when 16#0e# => result <= a and b;
      when 16#16# => result <= a or b;
      when 16#1e# => result <= a xor b;
      when 16#00# => result <= truth(true);
      when 16#08# => result <= truth(signed(a) >= signed(b));
      when 16#10# => result <= truth(signed(a) < signed(b));
      when 16#18# => result <= truth(a /= b);
      when 16#20# => result <= truth(a = b);
      when 16#28# => result <= truth(a >= b);
      when 16#30# => result <= truth(a < b);
      when 16#12# | 16#13# => result <= shift_left(a, amount);
      when 16#1a# | 16#1b# => result <= shift_right(a, amount);
      when 16#3a# | 16#3b# => result <= unsigned(shift_right(signed(a), amount));
      when 16#02# | 16#03# => result <= rotate_left(a, amount);
      when 16#0b# => result <= rotate_right(a, amount);
      when others => result <= a + b;
    end case;
  end process;
end architecture;

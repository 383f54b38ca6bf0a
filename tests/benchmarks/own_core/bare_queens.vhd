-- The example core with nothing but an array for its memory.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity bare_queens is
  generic (image : string; cycles : natural);
end entity;

architecture loop_only of bare_queens is
  signal clk, reset_n, writes : std_logic := '0';
  signal address, data_out, data_in : std_logic_vector(31 downto 0) := (others => '0');
begin
  core : entity work.queens port map (clk, reset_n, address, data_out, data_in, open, writes, open);

  process
    type words is array (0 to 1023) of std_logic_vector(31 downto 0);
    type integers is file of integer;
    file program : integers open read_mode is image;
    variable memory : words := (others => (others => '0'));
    variable word, index, stores : integer := 0;
  begin
    while not endfile(program) loop
      read(program, word);
      memory(index) := std_logic_vector(to_signed(word, 32));
      index := index + 1;
    end loop;
    for cycle in 1 to cycles loop
      index := to_integer(unsigned(address(11 downto 2)));
      if writes = '1' then
        memory(index) := data_out;
        stores := stores + 1;
      end if;
      data_in <= memory(index);
      if cycle = 3 then reset_n <= '1'; end if;
      clk <= '0';
      wait for 5 ns;
      clk <= '1';
      wait for 5 ns;
    end loop;
    assert stores > 0 severity failure;
    wait;
  end process;
end architecture;

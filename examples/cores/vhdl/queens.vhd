-- A first five-step Nios II with the ports of the queens preset, as far as a course gets in a few
-- weeks: addi, ldw, stw and br, and then add, sub, beq, bne, call and ret.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity queens is
  port (
    clk          : in  std_logic;
    reset_n      : in  std_logic;
    mem_addr_out : out std_logic_vector(31 downto 0);
    mem_data_out : out std_logic_vector(31 downto 0);
    mem_data_in  : in  std_logic_vector(31 downto 0);
    mem_read     : out std_logic;
    mem_write    : out std_logic;
    ifetch_out   : out std_logic
  );
end entity;

architecture five_steps of queens is
  subtype word is unsigned(31 downto 0);
  type register_file is array (0 to 31) of word;
  type kind is (addi, ldw, stw, br, add, sub, beq, bne, call, ret, other);

  signal step : integer range 1 to 5;
  signal PC, PC_Temp, RA, RB, RZ, RM, RY, immediate : word;
  signal IR : word := (others => '0');
  signal registers : register_file := (0 => (others => '0'), others => (others => 'U'));
  signal instruction : kind;
  signal destination : natural range 0 to 31;
begin
  immediate <= unsigned(resize(signed(IR(21 downto 6)), 32));

  decode : process (IR) begin
    instruction <= other;
    destination <= 0;
    case to_integer(IR(5 downto 0)) is
      when 16#00# => instruction <= call; destination <= 31;
      when 16#04# => instruction <= addi; destination <= to_integer(IR(26 downto 22));
      when 16#17# => instruction <= ldw;  destination <= to_integer(IR(26 downto 22));
      when 16#15# => instruction <= stw;
      when 16#06# => instruction <= br;
      when 16#26# => instruction <= beq;
      when 16#1e# => instruction <= bne;
      when 16#3a# =>
        case to_integer(IR(16 downto 11)) is
          when 16#31# => instruction <= add; destination <= to_integer(IR(21 downto 17));
          when 16#39# => instruction <= sub; destination <= to_integer(IR(21 downto 17));
          when 16#05# => instruction <= ret;
          when others => null;
        end case;
      when others => null;
    end case;
  end process;

  datapath : process (clk, reset_n) begin
    if reset_n = '0' then
      step <= 1;
      PC <= (others => '0');
    elsif rising_edge(clk) then
      step <= step mod 5 + 1;
      case step is
        when 1 =>
          IR <= unsigned(mem_data_in);
          PC <= PC + 4;
        when 2 =>
          RA <= registers(to_integer(IR(31 downto 27)));
          RB <= registers(to_integer(IR(26 downto 22)));
        when 3 =>
          RM <= RB;
          PC_Temp <= PC;
          case instruction is
            when add => RZ <= RA + RB;
            when sub => RZ <= RA - RB;
            when br => PC <= PC + immediate;
            when beq => if RA = RB then PC <= PC + immediate; end if;
            when bne => if RA /= RB then PC <= PC + immediate; end if;
            when call => PC <= PC(31 downto 28) & IR(31 downto 6) & "00";
            when ret => PC <= RA;
            when others => RZ <= RA + immediate;
          end case;
        when 4 =>
          case instruction is
            when ldw => RY <= unsigned(mem_data_in);
            when call => RY <= PC_Temp;
            when others => RY <= RZ;
          end case;
        when 5 =>
          if destination /= 0 then registers(destination) <= RY; end if;
      end case;
    end if;
  end process;

  mem_addr_out <= std_logic_vector(PC) when step = 1 else std_logic_vector(RZ);
  mem_data_out <= std_logic_vector(RM);
  mem_read <= '1' when step = 1 or (step = 4 and instruction = ldw) else '0';
  mem_write <= '1' when step = 4 and instruction = stw else '0';
  ifetch_out <= '1' when step = 1 else '0';
end architecture;

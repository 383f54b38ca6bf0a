-- A multicycle Nios II with the ports of the epfl preset: 4 cycles an instruction, and 5 for a
-- load. It stops at a break, and at any instruction that it does not know.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity epfl is
  port (
    clk     : in  std_logic;
    reset_n : in  std_logic;
    read    : out std_logic;
    write   : out std_logic;
    address : out std_logic_vector(15 downto 0);
    rddata  : in  std_logic_vector(31 downto 0);
    wrdata  : out std_logic_vector(31 downto 0)
  );
end entity;

architecture multicycle of epfl is
  subtype word is unsigned(31 downto 0);
  type register_file is array (0 to 31) of word;
  type phase is (fetch, receive, decode, compute, load, keep, store, branch, jump, jump_a, stopped);

  signal state, work_state : phase;
  signal pc : unsigned(15 downto 0);
  signal ir : word := (others => '0');
  signal registers : register_file := (others => (others => '0'));
  signal a, b, operand, result : word := (others => '0');
  signal operation : natural range 0 to 63;
  signal destination : natural range 0 to 31;
  signal links : boolean;
begin
  a <= registers(to_integer(ir(31 downto 27)));
  b <= registers(to_integer(ir(26 downto 22)));
  arithmetic : entity work.alu port map (operation, a, operand, result);

  control : process (ir, b)
    variable op, opx : natural range 0 to 63;
  begin
    op := to_integer(ir(5 downto 0));
    opx := to_integer(ir(16 downto 11));
    work_state <= compute;
    operation <= 16#31#;
    operand <= unsigned(resize(signed(ir(21 downto 6)), 32));
    destination <= to_integer(ir(26 downto 22));
    links <= false;
    case op is
      when 16#04# => null;
      when 16#17# => work_state <= load;
      when 16#15# => work_state <= store;
      when 16#00# => work_state <= jump; links <= true; destination <= 31;
      when 16#01# => work_state <= jump;
      when 16#08# | 16#10# | 16#18# | 16#20# => operation <= op;
      when 16#28# | 16#30# => operation <= op; operand <= x"0000" & ir(21 downto 6);
      when 16#0c# | 16#14# | 16#1c# => operation <= op + 2; operand <= x"0000" & ir(21 downto 6);
      when 16#2c# | 16#34# | 16#3c# => operation <= op - 30; operand <= ir(21 downto 6) & x"0000";
      when 16#06# | 16#0e# | 16#16# | 16#1e# | 16#26# | 16#2e# | 16#36# =>
        work_state <= branch; operation <= op - 6; operand <= b;
      when 16#3a# =>
        operation <= opx;
        operand <= b;
        destination <= to_integer(ir(21 downto 17));
        case opx is
          when 16#02# | 16#12# | 16#1a# | 16#3a# => operand <= resize(ir(10 downto 6), 32);
          when 16#05# | 16#0d# => work_state <= jump_a;
          when 16#1d# => work_state <= jump_a; links <= true;
          when 16#31# | 16#39# | 16#06# | 16#0e# | 16#16# | 16#1e# | 16#08# | 16#10# | 16#18# |
               16#20# | 16#28# | 16#30# | 16#03# | 16#0b# | 16#13# | 16#1b# | 16#3b# => null;
          when others => work_state <= stopped;
        end case;
      when others => work_state <= stopped;
    end case;
  end process;

  datapath : process (clk, reset_n)
    procedure write_back (value : word) is begin
      if destination /= 0 then registers(destination) <= value; end if;
    end procedure;
  begin
    if reset_n = '0' then
      state <= fetch;
      pc <= (others => '0');
    elsif rising_edge(clk) then
      state <= fetch;
      case state is
        when fetch => state <= receive;
        when receive => state <= decode; ir <= unsigned(rddata); pc <= pc + 4;
        when decode => state <= work_state;
        when compute => write_back(result);
        when load => state <= keep;
        when keep => write_back(unsigned(rddata));
        when store => null;
        when branch => if result(0) = '1' then pc <= pc + ir(21 downto 6); end if;
        when jump | jump_a =>
          if state = jump then pc <= ir(19 downto 6) & "00"; else pc <= a(15 downto 0); end if;
          if links then write_back(x"0000" & pc); end if;
        when stopped => state <= stopped;
      end case;
    end if;
  end process;

  read <= '1' when state = fetch or state = load else '0';
  write <= '1' when state = store else '0';
  address <= std_logic_vector(result(15 downto 0)) when state = load or state = store else
             std_logic_vector(pc);
  wrdata <= std_logic_vector(b);
end architecture;

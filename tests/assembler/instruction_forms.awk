# With -v mnemonic=NAME, writes that instruction with each operand taking each of its values in
# turn. Without, lists the mnemonics.

function family(pattern, names, list, i) {
  for (i = split(names, list, " "); i > 0; i--) patterns[list[i]] = pattern
}

function numbered(prefix, count, text, i) {
  for (i = 0; i < count; i++) text = text " " prefix i
  return text
}

# Operand `varied` takes `value`; the others take values that differ from one another.
function line(pattern, varied, value, text, i, c, list) {
  for (i = 1; i <= length(pattern); i++) {
    c = substr(pattern, i, 1)
    if (c in values) split(values[c], list, " ")
    text = text (i == varied ? value : c in values ? list[i + 1] : c)
  }
  return mnemonic " " text
}

BEGIN {
  values["J"] = numbered("r", 31) " zero at et bt gp sp fp ea ba sstatus"
  values["R"] = values["J"] " r31 ra"
  values["C"] = values["R"] numbered("c", 32)
  values["K"] = numbered("ctl", 32) " status estatus bstatus ienable ipending cpuid exception" \
    " pteaddr tlbacc tlbmisc eccinj badaddr config mpubase mpuacc"
  values["F"] = numbered("", 32) " late"
  values["N"] = numbered("", 256) " late"
  shared = "0 1 2 0x1234 0x5555 'a' 32766 late ahead"
  modified = " %lo(0x12348765) %hi(0x12348765) %hiadj(0x12348765) %lo(ahead+2) %hiadj(ahead+0x8000)"
  values["S"] = shared modified " -1 32767 -32768 0xffffffff 0xffff8000 %gprel(small)"
  values["U"] = shared modified " 32768 65535"
  values["M"] = "0 1 0x1234 late -1 32768 -32767"
  values["P"] = shared modified " -1 -32769"
  values["Q"] = shared modified " -1 65534"
  values["W"] = shared " -1 0x7fff 0x8000 0xffff 0x7fff8000 0xffff8000 0x80000000 small-4"
  values["T"] = "back ahead . .+4 .-4 ahead+8 back+4 0 0x100"

  family("R,R,R", "add sub and or xor nor mul mulxss mulxsu mulxuu div divu sll srl sra rol ror")
  family("R,R,R", "cmpeq cmpne cmplt cmpge cmpltu cmpgeu cmpgt cmple cmpgtu cmpleu")
  family("R,R,S", "addi muli cmpeqi cmpnei cmplti cmpgei rdprs")
  family("R,R,U", "andi ori xori andhi orhi xorhi cmpltui cmpgeui")
  family("R,R,M", "subi")
  family("R,R,P", "cmpgti cmplei")
  family("R,R,Q", "cmpgtui cmpleui")
  family("R,R,F", "slli srli srai roli")
  family("R,S(R)", "ldw ldh ldhu ldb ldbu stw sth stb ldwio ldhio ldhuio ldbio ldbuio stwio sthio stbio")
  family("S(R)", "flushd flushda initd initda")
  family("R,R,T", "beq bne blt bge bltu bgeu bgt ble bgtu bleu")
  family("T", "br call jmpi")
  family("R", "callr nextpc flushi initi")
  family("J", "jmp")
  family("R,R", "mov wrprs")
  family("R,S", "movi")
  family("R,U", "movui movhi")
  family("R,W", "movia")
  family("R,K", "rdctl")
  family("K,R", "wrctl")
  family("F", "trap break")
  family("N,C,C,C", "custom")
  family("", "ret eret bret flushp sync nop")

  if (mnemonic == "") {
    for (name in patterns) print name
    exit
  }
  pattern = patterns[mnemonic]
  print "back: " line(pattern)
  for (at = 1; at <= length(pattern); at++) {
    if (!(substr(pattern, at, 1) in values)) continue
    count = split(values[substr(pattern, at, 1)], choices, " ")
    for (i = 1; i <= count; i++) print line(pattern, at, choices[i])
  }
  print "ahead: nop\n.equ late, 21\n.section .sdata\nsmall: .word 0"
}

# Writes a random two-file program, STEM.a.s and STEM.b.s, that GNU as should accept.
#   awk -v seed=N -v stem=STEM -f random_source.awk

# awk's own rand() differs between implementations.
function below(n) { state = state * 48271 % 2147483647; return int(state / 7) % n }
function pick(list, items) { return items[1 + below(split(list, items, " "))] }
function put(text) { print text >out }
function space() { return below(4) ? "" : " " }
function comma() { return space() "," (below(2) ? " " : "") }
function reg() { return below(4) ? "r" below(31) : pick("zero at et bt gp sp fp ea ba") }

function number(kind) {
  kind = below(12)
  if (kind == 0) return sprintf("0x%x", below(2147483647))
  if (kind == 1) return sprintf("0%o", below(512))
  if (kind == 2) return "0b1" below(2) below(2) below(2)
  if (kind == 3) return "'" pick("a Z # ; , \" \\n \\\\ \\' (") "'"
  if (kind == 4) return "K" below(4)
  return below(300)
}

function expression(depth, later, kind) {
  kind = depth == 0 ? 0 : below(8)
  if (kind < 2) return later && below(3) == 0 ? "LATE" below(3) : number()
  if (kind == 2) return pick("- ~ ! +") expression(depth - 1, later)
  if (kind == 3) return "(" space() expression(depth - 1, later) ")"
  if (kind == 4) return "(" expression(depth - 1, later) pick("<< >> / %") (1 + below(20)) ")"
  return expression(depth - 1, later) space() pick("+ - * & | ^ + - == != <> < <= > >= && || !") \
    space() "(" expression(depth - 1, later) ")"
}

function masked(mask) { return "(" expression(2, 1) ")&" mask }
function label() { return below(5) ? file "_" below(labels) : pick("a_0 b_0 soft pool" below(4)) }
function address() { return label() (below(3) ? "" : pick("+ -") below(20)) }
function target() { return below(4) ? file "_code" below(3) : pick("1b 1f 2b 2f . .+8") }

function signed16(kind) {
  kind = below(6)
  if (kind == 0) return pick("%lo %hiadj %hi") "(" address() ")"
  if (kind == 1) return masked("0x3fff")
  return below(65535) - 32767
}

function instruction(kind) {
  kind = below(13)
  if (kind == 0) return pick("add sub and or xor nor cmpgt cmple cmpgtu cmpleu mul DIV rol") " " reg() comma() reg() comma() reg()
  if (kind == 1) return pick("addi muli cmpeqi cmplti") " " reg() comma() reg() comma() signed16()
  if (kind == 2) return pick("subi cmpgti cmplei cmpgtui cmpleui ori andhi") " " reg() comma() reg() comma() "(" masked("0x7ffe") ")"
  if (kind == 3) return pick("ldw stw ldbu sthio") " " reg() comma() (below(5) ? signed16() : "") space() "(" reg() ")"
  if (kind == 4) return pick("slli srai roli") " " reg() comma() reg() comma() masked(31)
  if (kind == 5) return "movia " reg() comma() (below(3) ? address() : "(" expression(2, 0) ")&0xffffffff")
  if (kind == 6) return "movia " reg() comma() pick("LATE0+LATE1 LATE2*4 -LATE1 9f-8b .-8b 8b-7b") "\n9:"
  if (kind == 7) return pick("call jmpi") " " pick("a_code0 b_code0")
  if (kind == 8) return "twice " reg() (below(2) ? comma() below(99) : below(2) ? " " below(9) " + 1" : "")
  if (kind == 9) return "addi " reg() ", gp, %gprel(" file "_small)"
  if (section != ".text") return pick("nop ret eret break trap")
  if (kind == 10) return "br " target()
  return pick("beq bne blt bge bltu bgeu bgt ble bgtu bleu") " " reg() comma() reg() comma() target()
}

function string(text, n) {
  for (n = below(5); n > 0; n--) text = text pick("a b ab c \\n \\x41- \\101 \\\" # ; /* ' \\\\")
  return "\"" text "\""
}

function datum(kind) {
  kind = below(13)
  if (kind == 0) return pick(".byte .hword .short .2byte .4byte") " " expression(2, 0) comma() masked(127)
  if (kind == 1) return pick(".word .long .int") " " address() comma() expression(3, 0)
  if (kind == 2) return pick(".ascii .asciz .string .string16") " " string() (below(2) ? "" : comma() string())
  if (kind == 3) return pick(".skip .space") " " (below(2) ? 1 + below(9) : "LATE1") (below(2) ? "" : comma() below(256))
  if (kind == 4) return ".fill " below(4) comma() pick("1 2 4") comma() number()
  if (kind == 5) return pick(".float .double") " " pick("- + 0f") below(1000) "." below(100000) "e" (below(40) - 20)
  if (kind == 6) return pick(".uleb128 .sleb128") " " (below(2) ? pick("- +") below(99999) : "9f-8b\n9:")
  if (kind == 7) return ".irp v" comma() below(9) comma() below(9) " " below(9) "\n.byte \\v*3\n.endr"
  if (kind == 8) return ".rept " below(4) "\n.set K3, K3+1\n.byte K3\n.endr"
  if (kind == 9) return "table " below(4) comma() masked(7) comma() below(9)
  if (kind == 10) return ".irpc c, " below(999) "; .byte \\c; .endr"
  if (kind == 11 && section != ".text") return ".quad " expression(2, 0)
  return ".word (" expression(3, 1) ")&0xffffffff"
}

function placement(kind) {
  kind = below(6)
  if (kind == 0) return ".align " below(5)
  if (kind == 1) return ".balign " pick("1 2 4 8 16") pick(",0 ,0x55 ,,3")
  if (kind == 2) return ".p2align " below(4)
  if (kind == 3 && section != ".text") return ".org .+" below(12)
  if (kind == 4) return ".lcomm local" ++serial comma() 1 + below(12)
  return ".local local" ++serial "; .comm local" serial comma() 1 + below(12) comma() pick("1 2 4 8")
}

function enter() {
  section = pick(".text .text .text .data .data .rodata .text.hot .exceptions")
  if (section == ".text" || section == ".data") put(section (below(4) ? "" : " " below(3)))
  else put(".section " section (section == ".rodata" ? "" : ", \"ax\""))
  put("7: .skip 4; 8:")
}

# After odd bytes in code, GNU as refuses some alignments; and if their number is known only
# later, it drops the padding but not the addresses that count on it.
function put_squared(text) {
  put(text (section ~ /text|exc/ && (text ~ /LATE|9f/ || below(20)) ? "; .balign 4" : ""))
}

function statement(kind) {
  kind = below(24)
  if (kind < 9) return put("\t" instruction() (below(5) ? "" : pick("#x /*y*/")))
  if (kind < 14) return put_squared(datum())
  if (kind < 16) return put_squared(placement())
  if (kind < 17) return enter()
  if (kind < 18) return put(".set K" below(3) comma() "(" expression(2, 0) ")&255")
  if (kind < 19) return put(".if " expression(2, 0) "\n.skip 4,1\n.elseif " below(2) "\n.skip 4,2\n.else\n.skip 8\n.endif")
  if (kind < 20) return put(".pushsection .rodata.str1." (kind = pick("1 4")) ",\"aMS\",@progbits,1\n.balign " kind \
    "\n.LS" ++serial ": .string " string() "\n.popsection\n.4byte .LS" serial)
  if (kind < 21 && far && section == ".text") return put(".skip " 4 * (below(2) ? 8180 + below(16) : below(20000)))
  if (kind < 22) return put((section == ".text" ? pick("1 2") : 3) ":")
  if (defined < labels) put(file "_" defined++ space() ":")
}

function write_file(name, i) {
  file = name; out = stem "." name ".s"; labels = 6; defined = 0; section = ".text"
  put(".global " file "_0, " file "_code0\n.weak soft")
  for (i = 0; i < 4; i++) put("K" i " = " below(50) "\n.comm pool" i ", " 1 + below(40) (below(2) ? "" : ", " pick("1 4 16")))
  put(".macro twice r, n=7\nagain\\@: addi \\r, \\r, \\n\n.ifnc \\n,7\nmovi \\r, %lo(again\\@)\n.endif\n.endm")
  put(".macro table n:req, rest:vararg\n.byte \\n, \\rest\n.if \\n\ntable \"(\\n-1)\", \\rest\n.endif\n.endm")
  put(file "_code0: 1: 2: 7: 8: nop")
  for (i = 20 + below(60); i > 0; i--) {
    if (i == 15) { section = ".text"; put(".text\n" file "_code1: 7: 8: nop") }
    statement()
  }
  put(".text\n" file "_code2: 1: 2: ret")
  if (below(2)) put("soft: nop")
  put(".data")
  while (defined < labels) put(file "_" defined++ ": .byte " below(9))
  put(".section .sdata\n" file "_small: .word 1")
  for (i = 0; i < 3; i++) put(".equ LATE" i ", " 1 + below(9))
  close(out)
}

BEGIN {
  state = seed * 7919 % 2147483646 + 1
  far = below(4) == 0
  write_file("a")
  write_file("b")
}

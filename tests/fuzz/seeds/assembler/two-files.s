.global main
main: call helper
local: ret
.weak helper
.set alias, helper + 4
helper: jmpi main
local: .word alias

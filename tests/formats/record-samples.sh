#!/usr/bin/env bash
# Remakes the files in samples/ from sample.s with the GNU tools, which the tests do not need.
set -euo pipefail
PATH=${NIOS2_GNU:-$HOME/.cache/nios2-gnu}/bin:$PATH
cd "$(dirname "$0")/samples"

link() { nios2-elf-ld -n --no-warn-rwx-segments -T sample.ld "$@"; }

nios2-elf-as --gdwarf-5 --debug-prefix-map "$PWD=." sample.s -o sample.obj
link sample.obj -o sample.elf
link sample.obj --compress-debug-sections=zlib -o compressed.elf
nios2-elf-objcopy --change-section-lma .data=0x1000 sample.elf copied-data.elf
nios2-elf-objcopy -O binary sample.elf sample.bin
nios2-elf-objcopy -O srec sample.elf sample.srec
chmod -x ./*

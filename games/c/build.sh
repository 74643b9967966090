#!/bin/sh
# Compiles each program in src/ for three CPUs at two levels. The results go beside this file, or into the folder
# that is named. It needs Debian's gcc-mipsel-linux-gnu, gcc-riscv64-unknown-elf and sdcc.
set -eu
out=$(cd "${1:-$(dirname "$0")}" && pwd)
cd -P "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# No C library, no padding between segments, and none of this computer's paths in the debugging information.
gcc_flags="-std=gnu11 -Wall -Wextra -Werror -ffreestanding -nostdlib -static -e main -Wl,-z,max-page-size=16,--build-id=none
  -g -gno-column-info -gno-statement-frontiers -gno-variable-location-views -fdebug-prefix-map=$PWD=."
mips="mipsel-linux-gnu-gcc -march=mips32r2 -mno-abicalls -fno-pic -no-pie -G0 -Wl,-Tdata=0x10010000"
riscv="riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 -Wl,-Tdata=0x10010000"

# The ROM's interrupt needs IY. SDCC has no -O levels, so O0 turns off all that it can, and O2 asks for speed.
sdcc="sdcc -mz80 --std-sdcc11 --Werror --debug --reserve-regs-iy --no-std-crt0 --code-loc 0x8000 --data-loc 0xc000 -Wl-w"
sdcc_O0="--no-peep --nogcse --noinvariant --noinduction --noloopreverse --nolospre --max-allocs-per-node 1"
sdcc_O2="--opt-code-speed"

for source in src/*.c; do
  name=$(basename "$source" .c)
  for level in O0 O2; do
    $mips $gcc_flags -$level "$source" -o "$out/$name-mips-$level.elf"
    $riscv $gcc_flags -$level "$source" -o "$out/$name-riscv-$level.elf"
    if [ $level = O0 ]; then flags=$sdcc_O0; else flags=$sdcc_O2; fi
    $sdcc $flags "$source" -o "$scratch/$name.ihx"
    cp "$scratch/$name.ihx" "$out/$name-z80-$level.ihx"
    # The lines of the assembly that SDCC made on the way are most of the file, and that assembly is not kept.
    grep -v '^L:A\$' "$scratch/$name.cdb" >"$out/$name-z80-$level.cdb"
    # The map adds only the names of the library's routines.
    grep -oE 'ASxxxx Linker.*page 1\.|^ +[0-9A-F]{8} +__[^ ]*' "$scratch/$name.map" >"$out/$name-z80-$level.map"
  done
done
chmod a-x "$out"/*.elf

# A test compares these sums with the sources, to find a change that was not compiled.
sha256sum src/* >"$out/sources.sha256"

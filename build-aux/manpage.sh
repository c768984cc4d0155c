#!/bin/sh
# manpage.sh COMMAND INI: prints the man page, made from the command's --help.
set -eu
command=$1 ini=$2

escape() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./'; }

# Help is a usage line, prose, and headed lists whose two columns are set apart by spaces.
help_to_roff() {
    escape | awk '
        /^Usage: / { print ".B " substr($0, 8); next }
        /^$/ { print ".PP"; list = ""; next }
        /^[A-Z][a-z ]*:$/ { list = $0; print; next }
        /^  / && list !~ /^(|Examples?:)$/ && match(substr($0, 3), /  +/) {
            print ".TP\n.B " substr($0, 3, RSTART - 1) "\n" substr($0, 2 + RSTART + RLENGTH)
            next
        }
        /^  / { print ".in +4n\n.EX\n" substr($0, 3) "\n.EE\n.in"; next }
        { print }'
}

help=$("$command" --help)
cat <<END
.TH NORMPACK 1 "" "$("$command" --version)"
.nh
.ad l
.SH NAME
normpack \- pack unit normals into 8 to 32 bits
.SH SYNOPSIS
$(printf '%s\n' "$help" | sed 1q | help_to_roff)
.SH DESCRIPTION
$(printf '%s\n' "$help" | sed 1,2d | help_to_roff)
.SH COMMANDS
END
for name in $(printf '%s\n' "$help" | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    echo ".SS $name"
    "$command" "$name" --help | help_to_roff
done
cat <<END
.SH ENVIRONMENT
.TP
.B NORMPACK_CONFIG
The INI file that names the codecs.
.TP
.B NORMPACK_ISA
Forces an instruction set: scalar, sse2, avx2, avx512 or neon.
.SH FILES
.TP
.I $(printf '%s\n' "$ini" | escape)
The installed INI file.
END

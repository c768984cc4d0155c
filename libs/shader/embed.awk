# Prints a shader with each `#include <kit/NAME>` replaced by that file, the first time only.
function expand(path,    line, part, status) {
    while ((status = getline line <path) > 0) {
        if (split(line, part, /[<>]/) != 3 || part[1] != "#include ")
            print line
        else if (!seen[part[2]]++) {
            expand(includes "/" part[2])
            print ""
        }
    }
    if (status < 0) {
        print "cannot read " path >"/dev/stderr"
        exit 1
    }
}

BEGIN { expand(ARGV[1]) }

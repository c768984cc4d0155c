# Turns a guide page into a shell script; guide.h has the rules. A page with no commands fails.
/^```/ && inside {
    if (file) print "END_OF_FILE"
    inside = copying = 0
    next
}
/^```/ {
    inside = 1
    file = $2
    copying = file != "" || $1 == "```sh"
    if (file) print "cat >" file " <<'END_OF_FILE'"
    else if (copying) commands++
    next
}
copying
END { exit !commands }

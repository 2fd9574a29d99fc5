# shellcheck shell=bash
# Bash completion for lathe. The program itself gives the words, so they are always its own.

_lathe() {
  mapfile -t COMPREPLY < <(
    printf '%s\n' "${COMP_WORDS[@]:1:COMP_CWORD}" | "${1/#\~\//$HOME/}" complete 2>/dev/null
  )
}

complete -o default -F _lathe lathe

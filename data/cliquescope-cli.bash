# Bash completion. The commands and options come from the program's own help.
_cliquescope_cli() {
  local word=${COMP_WORDS[COMP_CWORD]} words=

  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')
  elif [[ $word == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help-all 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]\+\).*/\2/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _cliquescope_cli cliquescope-cli

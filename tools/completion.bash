# Bash completion for sandbox. Options come from --help, and a script's own from its text: asking
# the script itself would mean running it.
_sandbox() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} script= other
  for other in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $other == *.lua && -f $other ]] && script=$other
  done
  COMPREPLY=()
  if [[ $word == -* ]]; then
    local flags
    flags=$("${COMP_WORDS[0]}" --help | sed -n 's/^  \(-[-a-z]*\).*/\1/p')
    [[ $script ]] && flags+=" $(sed -n '/sandbox\.options *{$/,/^}/s/^  \([A-Za-z0-9_]*\) = .*/--\1/p' "$script" | tr _ -)"
    mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$word")
  elif [[ $previous == --config || $previous == --out || $previous == --cache || $previous == --init ]]; then
    mapfile -t COMPREPLY < <(compgen -d -- "$word")
  elif [[ $previous == --encoding ]]; then
    mapfile -t COMPREPLY < <(compgen -W 'UTF-16 GB18030 BIG5 SHIFT_JIS WINDOWS-1252' -- "${word^^}")
  elif [[ $script ]]; then
    mapfile -t COMPREPLY < <(compgen -f -- "$word")
  else
    mapfile -t COMPREPLY < <(compgen -d -- "$word"; compgen -f -X '!*.lua' -- "$word")
  fi
}
complete -o filenames -F _sandbox sandbox

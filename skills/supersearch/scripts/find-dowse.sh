#!/bin/sh
# Prints the path of a working dowse, and installs one first if there is none.
# Looks at DOWSE_BIN, then PATH, then the install folder. Remarks go to stderr.
# Every skill holds a copy: edit scripts/skill/find-dowse.sh and run "deno task stamp".
set -u

# Prints an absolute path and ends the script, if $1 is this project's dowse.
try() {
  case $1 in
    /* | [A-Za-z]:*) candidate=$1 ;;
    *) candidate=$PWD/$1 ;;
  esac
  case $("$candidate" --version 2>/dev/null </dev/null) in
    "dowse "[0-9]*.[0-9]*.[0-9]*)
      printf '%s\n' "$candidate"
      exit 0
      ;;
  esac
}

try_install_folder() {
  for name in dowse dowse.exe dowse.cmd; do
    try "${DOWSE_INSTALL_DIR:-${HOME:-}/.local/bin}/$name"
  done
}

if [ -n "${DOWSE_BIN:-}" ]; then
  try "$(command -v "$DOWSE_BIN")"
  printf 'Cannot use DOWSE_BIN "%s": it does not answer --version as dowse. Correct or unset it.\n' \
    "$DOWSE_BIN" >&2
  exit 1
fi

try "$(command -v dowse)"
try_install_folder

here=$(dirname "$0")
echo "dowse is not installed; running the installer." >&2
case $(uname -s) in
  MINGW* | MSYS* | CYGWIN*)
    powershell.exe -NoProfile -ExecutionPolicy Bypass -File "$(cygpath -w "$here/install.ps1")" -NoSkills
    ;;
  *) sh "$here/install.sh" --no-skills ;;
esac >&2 </dev/null || exit 1
try_install_folder
echo "Cannot find dowse after installing it. Set DOWSE_BIN to its path." >&2
exit 1

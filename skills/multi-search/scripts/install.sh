#!/bin/sh
# Installs dowse on macOS or Linux, without root. Run with --help for the options.
# Every skill holds a copy: edit scripts/install.sh and run "deno task stamp".
set -eu

# "deno task stamp" writes these two.
REPOSITORY=''
DENO_VERSION='2.9.6'

MARK='# Written by the dowse installer.'

usage() {
  cat <<'TEXT'
Installs dowse, the xsearch command, and the skills for the agent hosts that are present.

Usage: sh install.sh [options]

  --version X.Y.Z  This release instead of the latest (DOWSE_VERSION)
  --dir FOLDER     Where to install; default ~/.local/bin (DOWSE_INSTALL_DIR)
  --mirror URL     Download from this folder of release files (DOWSE_MIRROR)
  --archive FILE   Install this archive; SHA256SUMS must be beside it
  --from-source    Build from a checkout; needs Deno or Node
  --no-skills      Leave the agent skills alone
  --uninstall      Remove the program and its skills; keep settings, cache and notes
TEXT
}

say() { printf '%s\n' "$@"; }
has() { command -v "$1" >/dev/null 2>&1; }

fail() {
  say "$@" >&2
  exit 1
}

bad_usage() {
  say "$1" 'See --help for the options.' >&2
  exit 2
}

# $1 as one word of shell code.
quoted() { printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"; }

read_options() {
  version=${DOWSE_VERSION:-} dir=${DOWSE_INSTALL_DIR:-} mirror=${DOWSE_MIRROR:-}
  archive='' mode='' skills=yes
  while [ $# -gt 0 ]; do
    case $1 in
      --*=*) set_option "${1%%=*}" "${1#*=}" ;;
      --version | --dir | --mirror | --archive)
        set_option "$1" "${2:-}"
        shift
        ;;
      --from-source | --uninstall) set_mode "$1" ;;
      --no-skills) skills=no ;;
      -h | --help) usage && exit 0 ;;
      *) bad_usage "Unknown option \"$1\"" ;;
    esac
    shift
  done
  version=${version#v}
  case $version in
    latest) version='' ;;
    *[!0-9A-Za-z.-]* | [!0-9]*) bad_usage "Cannot use \"$version\" as a version: expected X.Y.Z" ;;
  esac
  resolve_folder
}

set_option() {
  case $1 in
    --version) version=$2 ;;
    --dir) dir=$2 ;;
    --mirror) mirror=$2 && set_mode "$1" ;;
    --archive) archive=$2 && set_mode "$1" ;;
    *) bad_usage "Unknown option \"$1=$2\"" ;;
  esac
  case $2 in '' | --*) bad_usage "$1 needs a value" ;; esac
}

set_mode() {
  [ "${mode:-$1}" = "$1" ] || bad_usage "Cannot use $mode and $1 together"
  mode=$1
}

resolve_folder() {
  case $dir in
    '' | \~/*) [ -n "${HOME:-}" ] || bad_usage 'HOME is not set: name a folder with --dir' ;;
  esac
  case $dir in
    '') dir=$HOME/.local/bin ;;
    \~/*) dir=$HOME/${dir#??} ;;
    /*) ;;
    *) dir=$PWD/${dir#./} ;;
  esac
  dir=${dir%/}
}

pick_target() {
  system=$(uname -s) cpu=$(uname -m)
  case $cpu in
    x86_64 | amd64) cpu=x86_64 ;;
    aarch64 | arm64) cpu=aarch64 ;;
    *) unsupported "$system on $cpu" ;;
  esac
  case $system in
    Darwin)
      # A shell under Rosetta reports x86_64.
      if [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then cpu=aarch64; fi
      target=$cpu-apple-darwin
      ;;
    Linux)
      case $(ldd --version 2>&1 || true) in *musl*) unsupported 'Linux with musl' ;; esac
      target=$cpu-unknown-linux-gnu
      ;;
    MINGW* | MSYS* | CYGWIN*) fail 'On Windows, run install.ps1 in PowerShell.' ;;
    *) unsupported "$system" ;;
  esac
}

unsupported() {
  fail "Cannot install on $1: releases are for macOS and Linux (glibc) on x64 and arm64." \
    'Where Deno runs, a checkout can be built instead: sh scripts/install.sh --from-source'
}

pick_release_url() {
  if [ -n "$mirror" ]; then
    base=${mirror%/}
    # The checksums come the same way as the archive, so that way must be a safe one.
    say "$base/" | grep -Eq '^(https://|http://(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?/)' ||
      bad_usage 'Cannot use that mirror: expected an https:// address, or http:// on this machine'
  elif [ -z "$REPOSITORY" ]; then
    fail 'Cannot download dowse: it has no public address yet.' \
      'Install it from a checkout instead (this needs Deno or Node):' \
      '  sh scripts/install.sh --from-source'
  elif [ -n "$version" ]; then
    base=https://github.com/$REPOSITORY/releases/download/v$version
  else
    base=https://github.com/$REPOSITORY/releases/latest/download
  fi
}

# Fetches the release file named $1 into the staging folder.
download() {
  if has curl; then
    problem=$(curl --fail --silent --show-error --location --globoff --proto-redir =https \
      --connect-timeout 30 --speed-limit 1 --speed-time 60 --output "$stage/$1" "$base/$1" 2>&1) &&
      return
  elif has wget; then
    problem=$(wget --tries=1 --timeout=60 -O "$stage/$1" "$base/$1" 2>&1) && return
    problem=$(say "$problem" | grep . | tail -n 2)
  else
    fail 'Cannot download: neither curl nor wget is installed.' 'Install one, or use --archive.'
  fi
  fail "Cannot download $1: $problem" \
    'Nothing was changed. Check the network, the version and any mirror, then try again.'
}

sha256_of() {
  if has sha256sum; then
    sha256sum <"$1"
  elif has shasum; then
    shasum -a 256 <"$1"
  else
    fail 'Cannot verify the archive: neither sha256sum nor shasum is installed.'
  fi
}

# Checks the archive $1 against the list $2, then unpacks it into the staging folder.
unpack_verified() {
  name=${1##*/}
  [ -f "$1" ] || fail "Cannot read \"$1\": no such file."
  [ -f "$2" ] || fail "Cannot verify $name: there is no SHA256SUMS beside it. Nothing was changed."
  # Dropping all but printable ASCII reads a list that was saved with a BOM, CRLF or UTF-16.
  expected=$(LC_ALL=C tr -cd '\t\n -~' <"$2" | NAME=$name awk '
    { sum = tolower($1); sub(/^[ \t]*[^ \t]+[ \t]+\*?(\.\/)?/, ""); sub(/[ \t]+$/, "") }
    $0 == ENVIRON["NAME"] { print sum; exit }')
  [ -n "$expected" ] || fail "Cannot verify $name: SHA256SUMS has no checksum for it. Nothing was changed."
  actual=$(sha256_of "$1")
  [ "${actual%% *}" = "$expected" ] ||
    fail "Cannot use $name: its checksum is ${actual%% *}, not $expected." \
      'It is damaged or has been tampered with. Nothing was changed.'
  tar -xzf - -C "$stage" dowse <"$1" || fail "Cannot unpack dowse from $name. Nothing was changed."
}

stage_download() {
  say "Downloading dowse ${version:-(latest)} for $target"
  download SHA256SUMS
  download "dowse-$target.tar.gz"
  unpack_verified "$stage/dowse-$target.tar.gz" "$stage/SHA256SUMS"
}

stage_source() {
  for checkout in "$(dirname "$0")/.." "$(dirname "$0")/../../.." . ''; do
    [ -n "$checkout" ] || fail 'Cannot find a checkout: run this in the folder of a dowse clone.'
    if [ -f "$checkout/scripts/compile.ts" ] && [ -d "$checkout/skills/supersearch" ]; then break; fi
  done
  say 'Building dowse from source'
  bundle=$(mktemp -d "$dir/.dowse-bundle.XXXXXX")
  chmod 755 "$bundle"
  pinned_deno run --quiet --allow-all --config "$checkout/deno.json" \
    "$checkout/scripts/release/from_source.ts" "$bundle" </dev/null ||
    fail 'Cannot build dowse. Nothing was changed.'
  if [ -f "$bundle/dowse" ]; then
    mv "$bundle/dowse" "$stage/dowse"
    rm -rf "$bundle"
  else
    write_launcher "$stage/dowse" "DENO_NO_UPDATE_CHECK=1 exec $(quoted "$bundle/deno") run \
--quiet --no-config --no-lock --allow-all $(quoted "$bundle/main.js")"
  fi
}

# Another version of Deno is the last resort.
pinned_deno() {
  if deno --version 2>/dev/null | grep -qF "deno $DENO_VERSION "; then
    deno "$@"
  elif has npx; then
    npx --yes "deno@$DENO_VERSION" "$@"
  elif has deno; then
    deno "$@"
  else
    fail "Cannot build dowse: that needs Deno $DENO_VERSION or Node, and neither is installed."
  fi
}

write_launcher() {
  say '#!/bin/sh' "$MARK" "$2 \"\$@\"" >"$1"
  chmod 755 "$1"
}

# The new program must run before it takes the place of the old one.
activate() {
  chmod 755 "$stage/dowse"
  reported=$("$stage/dowse" --version 2>&1 </dev/null) || reported="exit $?: $reported"
  case $reported in
    "dowse "[0-9]*) ;;
    *) fail "Cannot install: the new program does not run here ($reported). Nothing was changed." ;;
  esac
  [ "$reported" = "dowse ${version:-${reported#dowse }}" ] ||
    fail "Cannot install version $version: these files are $reported. Nothing was changed."
  # A rename, never an overwrite: macOS kills a program whose file changed under its signature.
  mv -f "$stage/dowse" "$dir/dowse"
  remove_bundles_except "$bundle"
  bundle=''
  say "Installed $reported at $dir/dowse"
}

remove_bundles_except() {
  for old in "$dir"/.dowse-bundle.*; do
    [ "$old" = "$1" ] || rm -rf "$old"
  done
}

xsearch_is_ours() { [ ! -L "$dir/xsearch" ] && grep -qxF "$MARK" "$dir/xsearch" 2>/dev/null; }

provide_xsearch() {
  if { [ -e "$dir/xsearch" ] || [ -L "$dir/xsearch" ]; } && ! xsearch_is_ours; then
    say "Kept $dir/xsearch, which is another program. Use \"dowse xsearch\", or remove it and install again."
  else
    write_launcher "$stage/xsearch" "exec $(quoted "$dir/dowse") xsearch"
    mv -f "$stage/xsearch" "$dir/xsearch"
  fi
}

advise_on_path() {
  case :${PATH:-}: in
    *:"$dir":* | *:"$dir"/:*)
      first=$(command -v dowse || true)
      [ "${first%/dowse}" = "$dir" ] || [ "${first%/dowse}" = "$dir/" ] ||
        say "Note: $first comes earlier on your PATH and hides this install."
      return
      ;;
  esac
  line="export PATH=$(quoted "$dir"):\"\$PATH\""
  case ${SHELL:-} in
    */fish) profile=.config/fish/config.fish line="fish_add_path $(quoted "$dir")" ;;
    */zsh) profile=.zshrc ;;
    */bash) if [ "$(uname -s)" = Darwin ]; then profile=.bash_profile; else profile=.bashrc; fi ;;
    *) profile=.profile ;;
  esac
  say '' "$dir is not on your PATH. Run this line now, and add it to ~/$profile:" "  $line"
}

uninstall() {
  [ -f "$dir/dowse" ] || fail "Cannot uninstall: there is no dowse in $dir. Name its folder with --dir."
  if [ $skills = yes ]; then
    "$dir/dowse" skills uninstall </dev/null || say 'Some skills were left in place.'
  fi
  rm -f "$dir/dowse"
  if xsearch_is_ours; then rm -f "$dir/xsearch"; fi
  remove_bundles_except ''
  say "Removed dowse from $dir. Settings, the cache and your notes were kept."
}

install() {
  case $mode in --archive | --from-source) ;; *) pick_target && pick_release_url ;; esac
  [ ! -d "$dir/dowse" ] || fail "Cannot install: $dir/dowse is a folder. Name another place with --dir."
  # Staging beside the target keeps the last step a rename within one file system.
  { mkdir -p "$dir" && stage=$(mktemp -d "$dir/.dowse-install.XXXXXX"); } 2>/dev/null ||
    fail "Cannot write to $dir. Name another folder with --dir."
  bundle=''
  trap 'rm -rf "$stage" ${bundle:+"$bundle"}' EXIT
  trap 'exit 130' HUP INT TERM
  case $mode in
    --archive) unpack_verified "$archive" "$(dirname "$archive")/SHA256SUMS" ;;
    --from-source) stage_source ;;
    *) stage_download ;;
  esac
  activate
  provide_xsearch
  if [ $skills = yes ]; then
    "$dir/dowse" skills install </dev/null || say 'dowse works, but not every skill was installed.'
  fi
  advise_on_path
}

main() {
  read_options "$@"
  if [ "$mode" = --uninstall ]; then uninstall; else install; fi
}

# In braces and last, so that a script cut off on its way through a pipe runs nothing.
{ main "$@"; }

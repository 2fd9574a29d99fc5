#!/bin/sh
# Becomes `lathe serve`, and first installs Lathe if it is missing. server_start.cpp sends this to
# the server's sh as one compound command, so that sh has read all of it before any of it runs.
#
# Arguments: MARK VERSION ID SYSTEM MANIFEST [FLAG]. A line of MANIFEST is "SHA256  NAME".
# It prints lines of "MARK WORD TEXT". After "want NAME..." it reads a line with a size, and then a
# .tar.gz of that size.

say() {
  printf '\n%s %s\n' "$mark" "$(printf '%s ' "$@" | tr '\n' ' ')" >&3
}

fail() {
  say "$@"
  exit 1
}

# Runs a command that writes below the home folder.
writing() {
  cause=$("$@" 2>&1) || fail write "$cause"
}

# Ends with the user's own lathe if PATH has one of this version, else with a failure.
use_path_or_fail() {
  [ "$(lathe --version </dev/null 2>/dev/null)" = "$version" ] || fail "$@"
  printf lathe
  exit 0
}

# Changes when a file in the current folder is removed, written or given another mode.
describe_files() {
  # shellcheck disable=SC2086 # the names are plain words
  stat -c '%n %s %Y %a' $names 2>&1
}

is_installed() (
  cd "$target" 2>/dev/null && [ "$(describe_files)" = "$(cat .installed 2>/dev/null)" ]
)

matches_manifest() (
  cd "$1" && printf '%s\n' "$manifest" | sha256sum --check --quiet
)

# An installation that is under way touches its folder every two seconds.
remove_abandoned_stages() {
  now=$(stat -c %Y "$stage")
  for other in "$root"/.partial.*; do
    touched=$(stat -c %Y "$other") && [ $((now - touched)) -gt 300 ] && rm -rf "$other"
  done 2>/dev/null
}

show_signs_of_life() {
  while sleep 2 3>&-; do
    touch -c "$stage"
    printf '\n' >&3 || exit
  done
}

# Links the files that an installed version has already, and lists the others.
reuse_files() {
  printf '%s\n' "$manifest" | while read -r hash name; do
    for other in "$root"/*/; do
      case $(cat "$other.manifest") in *"$hash  $name"*) ;; *) continue ;; esac
      [ "$(sha256sum <"$other$name")" = "$hash  -" ] && chmod 755 "$other$name" &&
        { ln "$other$name" "$stage/files/" || cp "$other$name" "$stage/files/"; } && continue 2
    done
    printf '%s ' "$name"
  done 2>/dev/null
}

# Ends the process $1 once the upload has not grown for 14 seconds.
watch_upload() {
  last='' still=0
  while [ "$still" -lt 7 ] && sleep 2; do
    now=$(wc -c <"$stage/upload")
    if [ "$now" = "$last" ]; then still=$((still + 1)); else last=$now still=0; fi
  done
  kill -9 "$1"
}

# Copies $1 bytes of standard input, which a background command gets only through a duplicate.
copy_upload() {
  exec 4<&0
  head -c "$1" <&4 >"$stage/upload" &
  copier=$!
  watch_upload "$copier" >/dev/null 2>&1 3>&- 4<&- &
  wait "$copier"
  status=$?
  kill -9 "$!" 2>/dev/null
  return "$status"
}

unpack_upload() (
  cd "$stage/files" && gzip -dc <../upload | tar -xmf -
)

receive_files() {
  say want "$1"
  size=$(timeout 120 head -n 1) && [ -n "$size" ] || exit 1
  say send
  cause=$(copy_upload "$size" 2>&1) || { [ $? -gt 128 ] && exit 1; fail write "$cause"; }
  [ "$(wc -c <"$stage/upload")" -eq "$size" ] || exit 1
  cause=$(gzip -t <"$stage/upload" 2>&1) || fail damaged "$cause"
  writing unpack_upload
}

record_files() (
  cd "$1" && printf '%s\n' "$manifest" >.manifest && describe_files >.installed
)

# A damaged installation is repaired in place, because jobs may be running from it.
publish_files() {
  record_files "$stage/files" || return
  mv -T "$stage/files" "$target" 2>/dev/null || is_installed && return
  for name in $names; do
    [ "$(stat -c %i "$stage/files/$name")" = "$(stat -c %i "$target/$name" 2>/dev/null)" ] ||
      mv -fT "$stage/files/$name" "$target/$name" || return
  done
  record_files "$target"
}

require_programs_to_run() {
  writing cp "$(command -v sh)" "$stage/sh"
  "$stage/sh" -c : </dev/null 2>/dev/null || [ $? != 126 ] || use_path_or_fail noexec
}

install_lathe() {
  for tool in tar gzip sha256sum stat mktemp timeout head; do
    command -v "$tool" >/dev/null || use_path_or_fail tool "$tool"
  done
  cause=$({ mkdir -p "$root" && mktemp -d "$root/.partial.XXXXXX"; } 2>&1) ||
    use_path_or_fail write "$cause"
  stage=$cause
  show_signs_of_life >/dev/null 2>&1 &
  heartbeat=$!
  trap '{ kill -9 "$heartbeat"; wait "$heartbeat"; rm -rf "$stage"; } 2>/dev/null' EXIT
  trap 'exit 1' HUP PIPE TERM
  remove_abandoned_stages
  require_programs_to_run
  writing mkdir "$stage/files"
  wanted=$(reuse_files)
  [ -z "$wanted" ] || receive_files "$wanted"
  cause=$(matches_manifest "$stage/files" 2>&1) || fail damaged "$cause"
  writing publish_files
}

# Machines that share a home folder may differ in their libraries, so every login checks them.
require_libraries() {
  cause=$("$target/lathe" --version </dev/null 2>&1)
  case $? in
    0) ;;
    126) use_path_or_fail noexec ;;
    *) use_path_or_fail load "$cause" ;;
  esac
  cause=$(LD_TRACE_LOADED_OBJECTS=1 "$target/lathe-worker" </dev/null 2>&1 >/dev/null)
  case $cause in *GLIBC*) use_path_or_fail load "$cause" ;; esac
}

# Prints the path of the lathe to run. It runs in a subshell, so that its variables reach no job.
provide_lathe() {
  mark=$1 version=$2 manifest=$5 root=$HOME/.lathe-server
  target=$root/$version-$3
  export LC_ALL=C
  unset TAR_OPTIONS GZIP
  umask 077
  say login
  cd "$HOME" 2>/dev/null || fail home "$HOME"
  system=$(uname -sm)
  own=$root/lathe-$version-linux-${system##* }/bin/lathe
  if [ -x "$own" ]; then
    printf '%s' "$own"
    exit 0
  fi
  [ "$system" = "$4" ] || use_path_or_fail system "$system"
  names=$(printf '%s\n' "$manifest" | cut -c 67-)
  is_installed || install_lathe
  require_libraries
  printf '%s' "$target/lathe"
}

PATH=${PATH:+$PATH:}/usr/local/bin:/usr/bin:/bin
export PATH
exec 3>&1
lathe_program=$(provide_lathe "$@") && cd "$HOME" || exit 1
printf '\n%s ready\n' "$1"
shift 5
exec "$lathe_program" serve "$@" 3>&-

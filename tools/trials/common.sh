# shellcheck shell=bash
# What both trials share: a Debian root that stands in for Raspberry Pi OS, and the steps of
# docs/install.md, read from that page and run in it.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=${TRIAL_FOLDER:-/var/tmp/wolftable-trials}
bundle=/etc/ssl/certs/ca-certificates.crt

say() { printf '\n== %4d s  %s\n' "$SECONDS" "$*"; }
fail() { echo "$*" >&2 && exit 1; }

require() {
  [ "$(id -u)" = 0 ] || fail "Run this as root."
  dpkg -s "$@" >/dev/null 2>&1 || fail "First run: apt install --no-install-recommends $*"
}

# Starts the script again in namespaces of its own, so that its mounts, its processes and any
# binfmt rule end with it. The user ids are the host's, since Debian's packages need many.
go_private() {
  [ -z "${TRIAL_IS_PRIVATE:-}" ] || return 0
  TRIAL_IS_PRIVATE=1 unshare --user sh -c '
    until [ "$(id -u)" = 0 ]; do sleep 0.1; done
    exec unshare --mount --pid --kill-child --mount-proc "$@"' sh "$0" "$@" &
  trap 'kill -KILL $!' INT TERM
  until [ "$(readlink /proc/$!/ns/user)" != "$(readlink /proc/self/ns/user)" ]; do sleep 0.1; done
  echo "0 0 65536" >/proc/$!/gid_map
  echo "0 0 65536" >/proc/$!/uid_map
  wait $!
  exit
}

# The first line of docs/install.md's commands that matches.
documented() {
  grep -m1 -E "^ *$1" "$project/docs/install.md" | sed 's/^ *//' ||
    fail "docs/install.md has no command like: $1"
}

# Debian has no python3-lgpio, which comes from Raspberry Pi's own archive.
documented_packages() {
  documented "sudo apt install $1" | sed 's/sudo apt install//; s/python3-lgpio//'
}

# make_root NAME SUITE ARCHITECTURE PACKAGE...: sets $root to a fresh copy of such a system. The
# original is kept for the next run. Setting up ca-certificates takes minutes under emulation, so
# an empty package takes its place, and the host's bundle is copied in.
make_root() {
  local original=$work/$1.original empty=$work/$1.empty
  root=$work/$1
  if [ ! -d "$original" ]; then
    say "Making a root of Debian $2 for $3"
    rm -rf --one-file-system "$root"
    mkdir -p "$empty/DEBIAN"
    printf '%s\n' "Package: ca-certificates" "Version: 99999999" "Architecture: all" \
      "Maintainer: none" "Description: none" >"$empty/DEBIAN/control"
    dpkg-deb --build "$empty" >/dev/null
    mmdebstrap --mode=root --variant=essential --arch="$3" --include="passwd ${*:4}" \
      --skip=check/qemu --dpkgopt=force-unsafe-io \
      --essential-hook="upload '$empty.deb' /tmp/empty.deb" \
      --essential-hook='chroot "$1" dpkg --install /tmp/empty.deb' "$2" "$root"
    mv "$root" "$original"
  fi
  rm -rf --one-file-system "$root"
  cp -a "$original" "$root"
}

# Gives the root what Raspberry Pi OS has and Debian lacks, and a user with a copy of the project.
dress_as_a_pi() {
  mkdir -p "$root"/{boot/firmware,proc/device-tree,etc/ssl/certs}
  echo "dtparam=audio=on" >"$root/boot/firmware/config.txt"
  echo "Raspberry Pi 5 Model B" >"$root/proc/device-tree/model"
  cp /etc/hosts /etc/resolv.conf "$root/etc"
  cp $bundle "$root$bundle"
  as_root 'useradd --create-home pi && for each in gpio i2c spi; do groupadd --system $each; done'
  git -C "$project" ls-files -z --cached --others --exclude-standard |
    tar -C "$project" --null --files-from=- --ignore-failed-read -c |
    as_user 'mkdir wolftable && tar -C wolftable -x'
}

# Runs a line of shell in the root, as sudo would. systemd is not running there.
as_root() {
  unshare --mount sh -ec '
    for name in null zero urandom; do
      touch "$0/dev/$name" && mount --bind "/dev/$name" "$0/dev/$name"
    done
    exec chroot "$0" "$@"' "$root" \
    env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 SUDO_USER=pi \
    SYSTEMD_OFFLINE=1 PIP_CERT=$bundle ${QEMU_CPU:+QEMU_CPU=$QEMU_CPU} sh -ec "$@"
}

as_user() {
  as_root 'exec setpriv --reuid pi --regid pi --init-groups env -C ~pi HOME="$(echo ~pi)" sh -ec "$0"' "$1"
}

# Runs the command of docs/install.md that matches, in the project's folder.
follow() {
  local command
  command=$(documented "$1")
  say "$command"
  case $command in
  sudo\ *) as_root "cd ~pi/wolftable; ${command#sudo }" ;;
  *) as_user "cd wolftable; $command" ;;
  esac
}

# install_as_documented PIP_ARGUMENTS: steps 3 to 5, with that pip line for the project itself.
install_as_documented() {
  follow 'python3 -m venv'
  follow ".venv/bin/pip install $1 \.$"
  follow '.venv/bin/pip install .* mfrc522'
  follow 'mkdir -p ~/.config'
  follow 'printf'
  follow 'sudo .venv/bin/wolftable install'
}

#!/usr/bin/env bash
# Follows docs/install.md in an emulated Arm root with no compiler, rehearses a game there, and
# uninstalls. Run it as root on Debian, with Linux 6.7 or later:
#
#     tools/trials/arm.sh [arm64 | armhf]
. "$(dirname "$0")/common.sh"

architecture=${1:-arm64}
packages=$(documented_packages git)
case $architecture in
arm64) emulator=aarch64 cpu=cortex-a72 pip_arguments='-c constraints.txt' ;;
armhf)
  emulator=arm cpu=cortex-a7 pip_arguments=--prefer-binary
  packages+=$(documented_packages python3-pil)
  ;;
*) fail "Choose arm64 or armhf, not $architecture." ;;
esac
require mmdebstrap qemu-user-static
go_private "$@"

# An older kernel has only the host's table of rules, and refuses this mount.
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc || fail "This needs Linux 6.7 or later."
cat "/usr/lib/binfmt.d/qemu-$emulator.conf" >/proc/sys/fs/binfmt_misc/register
export QEMU_CPU=$cpu

make_root "$architecture" trixie "$architecture" "$packages"
dress_as_a_pi
install_as_documented "$pip_arguments"

say "What was installed"
as_user 'uname -m; wolftable --version; wolftable/.venv/bin/python -c "
import glob, importlib.util, sys, miniaudio, spidev
from wolftable.hardware.drivers.readers.registers import Registers
assert Registers.__name__ == \"MFRC522\", \"mfrc522 is not in use\"
assert not importlib.util.find_spec(\"RPi\"), \"RPi.GPIO came along\"
assert any(miniaudio.decode_file(glob.glob(\"wolftable/firmware/**/*.mp3\", recursive=True)[0]).samples)
print(sys.version)"'

say "A rehearsal, by the command on the PATH"
as_user 'wolftable rehearse wolftable/seeds/wolftable_seeds/games/one-night-first-game.toml'

say "Uninstalling"
as_root 'wolftable install --undo'
[ ! -L "$root/usr/local/bin/wolftable" ] || fail "The command is still on the PATH."
[ "$(cat "$root/boot/firmware/config.txt")" = dtparam=audio=on ] || fail "config.txt has changed."
say "Passed"

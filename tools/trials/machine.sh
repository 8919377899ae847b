#!/usr/bin/env bash
# Follows docs/install.md on the disk of a virtual PC, and then switches that on, with no network.
# Its pins and buses come from tests/real_path, and in_the_machine.sh does the checking. Run it as
# root on Debian for amd64:
#
#     tools/trials/machine.sh
. "$(dirname "$0")/common.sh"

require mmdebstrap qemu-system-x86 e2fsprogs
go_private "$@"

# Bookworm, since PyPI has no lgpio for a later Python.
make_root machine bookworm amd64 "$(documented_packages git)" \
  gcc libc6-dev linux-image-amd64 tiny-initramfs systemd-sysv udev dbus kmod
dress_as_a_pi
install_as_documented '-c constraints.txt'

say "Adding the emulated table"
home=/home/pi/wolftable
as_user 'cd wolftable; .venv/bin/pip install --quiet -c constraints.txt lgpio
  gcc -shared -fPIC -o shim.so tests/real_path/shim.c'
units=$root/etc/systemd/system
mkdir "$units/wolftable.service.d"
cat >"$units/wolftable.service.d/shim.conf" <<END
[Unit]
After=table.service
[Service]
Environment=LD_PRELOAD=$home/shim.so PI_ROOT=/run/table
StandardOutput=journal+console
END
cat >"$units/table.service" <<END
[Service]
Type=notify
User=pi
RuntimeDirectory=table
WorkingDirectory=$home/tests
ExecStart=$home/.venv/bin/python -u -m real_path.serve /run/table
END
cat >"$units/trial.service" <<END
[Service]
ExecStart=$home/tools/trials/in_the_machine.sh
StandardOutput=tty
END
ln -s ../table.service ../trial.service "$units/multi-user.target.wants"
as_root 'systemctl mask getty@tty1 serial-getty@ttyS0'

say "Making the disk"
as_root 'mount -t proc none /proc
  mktirfs -o /boot/trial.img -m no -M no --include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4 \
    "$(ls /lib/modules)"'
rm -f "$root.disk"
mkfs.ext4 -q -d "$root" "$root.disk" 3G

# With -icount the machine's clock counts instructions, 500 million a second, so that a busy host
# does not set the watchdog off.
say "Switching on"
timeout --foreground 1h qemu-system-x86_64 -accel tcg -cpu max -icount shift=1,sleep=off -m 1G \
  -nic none -display none -monitor none -serial stdio -no-reboot \
  -kernel "$root"/boot/vmlinuz-* -initrd "$root/boot/trial.img" \
  -append 'root=/dev/vda rw console=ttyS0 quiet' -drive "file=$root.disk,format=raw,if=virtio" \
  -audiodev none,id=room -device qemu-xhci -device usb-audio,audiodev=room </dev/null |
  tee "$root.log"
grep -q 'Holding the table button' "$root.log" && grep -q 'Power down' "$root.log" &&
  ! grep -q FAILED: "$root.log" || fail "It failed. The console is in $root.log."
say "Passed"

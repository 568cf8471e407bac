#!/usr/bin/env bash
# Installs the table in a throw-away Debian and boots that in QEMU, with a screen and no network.
# It shows what a chroot cannot: the sandbox, KMSDRM, the watchdog, USB sticks, a speaker
# and a camera that are plugged in late, and "Switch off".
# usage: sudo tools/boot.sh [SCREENSHOT.png]     (on x86-64; needs mmdebstrap, qemu-system-x86,
# dosfstools, exfatprogs and mtools)
set -euo pipefail
screenshot=$(realpath -m "${1:-/dev/null}")
cd "$(dirname "$0")/.."
# shellcheck source=tools/make_root.sh
source tools/make_root.sh

need_root_and mmdebstrap chroot mke2fs mkfs.vfat mkfs.exfat mcopy qemu-system-x86_64
make_root bookworm --variant=minbase --include=systemd-sysv,udev,dbus,kmod,linux-image-amd64
copy_project
in_root /src/systemd/install.sh --not-a-pi >/dev/null
# The kernel's test camera, vivid, stands in for a webcam.
echo 'options vivid n_devs=1 node_types=0x1 num_inputs=1' >"$ROOT/etc/modprobe.d/camera.conf"
echo 'camera = "usb:0"' >>"$ROOT/var/lib/dice-table/settings.toml"
cat >"$ROOT/etc/systemd/system/checks.service" <<UNIT
[Unit]
FailureAction=poweroff
[Service]
ExecStart=/src/tools/inside_boot.sh
StandardOutput=file:/dev/ttyS0
[Install]
WantedBy=multi-user.target
UNIT
# The sticks are tried first, in the table's own sandbox, by a unit that differs in what it runs.
grep -vE '^(ExecStart|Type|Restart|Watchdog|Timeout|TTY|Standard)' systemd/dice-table.service |
    cat - /dev/fd/3 3<<UNIT >"$ROOT/etc/systemd/system/sticks.service"
[Unit]
Before=dice-table.service checks.service
FailureAction=poweroff
[Service]
Type=oneshot
Environment=PYTHONPATH=/opt/dice-table
ExecStart=/usr/bin/python3 -u /src/tools/inside_stick.py
StandardOutput=file:/dev/ttyS0
UNIT
in_root systemctl enable --quiet checks.service sticks.service
mke2fs -q -t ext4 -d "$ROOT" "$SCRATCH/card" 4G >/dev/null

truncate -s 16M "$SCRATCH"/{fat,exfat,locked}
mkfs.vfat "$SCRATCH/fat" >/dev/null
mkfs.vfat "$SCRATCH/locked" >/dev/null
mkfs.exfat "$SCRATCH/exfat" >/dev/null
order() { printf '%s\n' "$@" >"$SCRATCH/monitor.in"; }
plug() {
    local flags=""
    [[ $1 != locked ]] || flags=,readonly=on
    order "drive_add 0 if=none,id=$1,format=raw,file=$SCRATCH/$1$flags" \
        "device_add usb-storage,id=stick,drive=$1,removable=on"
}

# QEMU's monitor reads its commands from one pipe, and the guest's checks come out of the other end.
mkfifo "$SCRATCH"/monitor.{in,out}
# The processor is one without AVX2: under QEMU 7.2, Mesa crashes at a gather instruction.
# Its clock counts instructions, so that a busy host does not set the table's watchdog off.
timeout 7200 qemu-system-x86_64 -accel tcg -cpu Nehalem -icount shift=1 \
    -m 1024 -nic none -display none -no-reboot \
    -vga none -device virtio-vga,xres=800,yres=480 -drive "file=$SCRATCH/card,format=raw,if=virtio" \
    -kernel "$ROOT"/boot/vmlinuz-* -initrd "$ROOT"/boot/initrd.img-* -append "root=/dev/vda rw quiet" \
    -device qemu-xhci -audiodev none,id=silence \
    -monitor "pipe:$SCRATCH/monitor" -serial stdio </dev/null 2>&1 |
    while IFS=$'\r' read -r line; do
        case $line in
            "press "*) order "sendkey ${line#press }" ;;
            "plug speaker") order "device_add usb-audio,id=speaker,audiodev=silence" ;;
            "pull speaker") order "device_del speaker" ;;
            "plug "*) plug "${line#plug }" ;;
            pull) order "device_del stick" ;;
            photograph) order "screendump $SCRATCH/screen.png -f png" ;;
            "Resetting rate control"*) ;; # QEMU's speaker, whenever the guest falls behind
            *) echo "$line" ;;
        esac
    done | tee "$SCRATCH/said"

[[ ! -e $SCRATCH/screen.png ]] || cat "$SCRATCH/screen.png" >"$screenshot"
grep -q '^Asking to be switched off' "$SCRATCH/said" && ! grep -q '^FAILED' "$SCRATCH/said" || exit 1
echo "ok: it has switched off"
mcopy -i "$SCRATCH/fat" '::dice-table/001*/backup.zip' "$SCRATCH/backup.zip"
python3 -m zipfile -t "$SCRATCH/backup.zip" >/dev/null
echo "ok: another computer reads the backup on the stick"

#!/usr/bin/env bash
# The part of boot.sh that runs inside the emulated computer.
set -euo pipefail
[[ $0 == /src/tools/inside_boot.sh ]] || { echo "Run tools/boot.sh instead." >&2 && exit 1; }

# Emulation is slow, so each check has some minutes in which to come true.
soon() {
    local until=$((SECONDS + 600))
    until "${@:2}" &>/dev/null; do
        if ((SECONDS > until)); then
            journalctl --no-pager -n 40 -u 'dice-table*'
            echo photograph
            echo "FAILED: $1"
            sleep 3
            exit 1
        fi
        sleep 3
    done
    echo "ok: $1"
}
about() { systemctl show --value -p "$1" dice-table.service; }
running_after() { [[ $(about ActiveState) == active && $(about NRestarts) == "$1" ]]; }
holds() { find "/proc/$(about MainPID)/fd" -lname "$1" | grep -q .; }
no_login_prompt() { ! systemctl is-active getty@tty1.service; }
no_port() { ! tail -q -n +2 /proc/net/{tcp,udp}{,6} | grep -q .; }
has_saved() { grep -q '^welcomed = true' /var/lib/dice-table/settings.toml; }
press() { for key; do echo "press $key" && sleep 4; done; }
# In the table's own view of the files, as its user, and with its environment.
as_table() {
    local table environment
    table=$(about MainPID)
    mapfile -d '' environment <"/proc/$table/environ"
    nice -n -15 nsenter --target "$table" --mount setpriv --reuid=dice-table --regid=dice-table \
        --init-groups --no-new-privs env -i "${environment[@]}" PYTHONPATH=/opt/dice-table "$@"
}
has_stick() { grep -q ' /media/dice-table/.* autofs ' "/proc/$(about MainPID)/mounts"; }
no_stick() { ! has_stick; }
unmounted() { ! grep -qE ' /media/dice-table/.* (vfat|exfat) ' /proc/mounts; }
# usage: stick STEP WORDS    The step of inside_stick.py must end by printing the words.
stick() {
    as_table /usr/bin/python3 /src/tools/inside_stick.py "$1" 2>&1 | tee /tmp/stick || true
    tail -n 1 /tmp/stick | grep -q "$2" || { echo "FAILED: the stick's step $1" && exit 1; }
}
plug() { echo "plug $1" && soon "the $1 stick is seen" has_stick; }
pull() { echo pull && soon "the stick is gone" no_stick; }

soon "the table reports ready, at the first try" running_after 0
soon "it draws through KMSDRM" holds '/dev/dri/card*'
soon "it holds the camera" holds /dev/video0
soon "the login prompt has given way" no_login_prompt
# The first boot of Raspberry Pi OS does this.
systemctl enable --quiet --now getty@tty1.service
soon "and stays away when it is started" no_login_prompt
soon "without stopping the table" running_after 0
soon "no port is open" no_port
# English, and no caller. Set-up then shows the camera's picture, and is stopped.
press spc h spc
sleep 10
echo photograph
press esc s spc
soon "it hears the keys, and can save its settings" has_saved
sleep "$(($(about WatchdogUSec | tr -d s) + 5))"
soon "it keeps the watchdog fed" running_after 0
echo "plug speaker"
soon "it takes a speaker that is plugged in late" holds '/dev/snd/pcm*'
echo "pull speaker"
systemctl kill -s STOP dice-table.service
soon "the watchdog restarts it when it hangs" running_after 1
systemctl kill -s KILL dice-table.service
# Under emulation the camera's frames take all of the processor, so the sticks are tried without it.
soon "the camera is taken away" modprobe -r vivid
soon "it restarts when it is killed" running_after 2

plug fat
stick save "dice-table/001"
soon "it is unmounted after saving" unmounted
stick run "Permission denied"
stick fill "no room"
stick restore "noted"
systemctl kill -s TERM dice-table.service
soon "the table restores the stick's backup as it starts" test -d /var/lib/dice-table/before-restore-1
soon "and is running" running_after 3
stick pull "pulled out too soon"
soon "the stick is gone" no_stick
plug exfat
stick save "dice-table/001"
soon "it is unmounted after saving" unmounted
pull
plug locked
stick save "read-only"
pull
modprobe vivid
soon "it takes a camera that is plugged in late" holds /dev/video0
soon "the table has run through all that" running_after 3

dice-table backup /tmp/table.zip
soon "a backup is restored under the running table" dice-table restore /tmp/table.zip
soon "which starts again" systemctl is-active dice-table.service

# Under emulation a read takes so long that the table misses its frames. The doctor waits for them.
systemctl stop dice-table.service
dice-table doctor --json --report /tmp/report.zip >/tmp/doctor 2>&1 || true
grep -E '"check": "(camera|screen)"' /tmp/doctor || true
soon "the camera gives pictures" grep -qE '[0-9]+x[0-9]+ from USB camera' /tmp/doctor
soon "the doctor names the card" grep -q 'of /dev/dri/card0' /tmp/doctor
python3 -m zipfile -e /tmp/report.zip /tmp/report
soon "its report has the service's log" grep -q 'Started dice-table' /tmp/report/log.txt
systemctl start dice-table.service

soon "it is running again" systemctl is-active dice-table.service
echo "Asking to be switched off"
as_table /usr/bin/python3 -c 'from hardware.power import switch_off; switch_off()' ||
    echo "FAILED: the request was refused"
sleep 120
echo "FAILED: it is still on"
false

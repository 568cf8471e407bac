#!/usr/bin/env bash
# The part of boot.sh that runs inside the emulated computer.
set -euo pipefail
[[ $0 == /src/tools/inside_boot.sh ]] || { echo "Run tools/boot.sh instead." >&2 && exit 1; }

# Emulation is slow, so each check has some minutes in which to come true.
soon() {
    local until=$((SECONDS + 300))
    until "${@:2}" &>/dev/null; do
        if ((SECONDS > until)); then
            journalctl --no-pager -n 40 -u 'dice-table*'
            echo photograph
            echo "FAILED: $1"
            sleep 3
            exit 1
        fi
        sleep 5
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
    nsenter --target "$table" --mount setpriv --reuid=dice-table --regid=dice-table \
        --init-groups --no-new-privs env -i "${environment[@]}" PYTHONPATH=/opt/dice-table "$@"
}

soon "the table reports ready, at the first try" running_after 0
soon "it draws through KMSDRM" holds '/dev/dri/card*'
soon "the login prompt has given way" no_login_prompt
# The first boot of Raspberry Pi OS does this.
systemctl enable --quiet --now getty@tty1.service
soon "and stays away when it is started" no_login_prompt
soon "without stopping the table" running_after 0
soon "no port is open" no_port
soon "it has restored the stick's backup" test -d /var/lib/dice-table/before-restore-1
# Past the news of that; then English, and no caller.
press spc spc h spc
soon "it hears the keys, and can save its settings" has_saved
sleep "$(($(about WatchdogUSec | tr -d s) + 5))"
soon "it keeps the watchdog fed" running_after 0
systemctl kill -s KILL dice-table.service
soon "it restarts when it is killed" running_after 1

echo "plug speaker"
soon "it takes a speaker that is plugged in late" holds '/dev/snd/pcm*'
echo "pull speaker"
# So late, because under emulation the camera's frames take all of the processor.
modprobe vivid
soon "it takes a camera that is plugged in late" holds /dev/video0
echo photograph
systemctl kill -s STOP dice-table.service
soon "the watchdog restarts it when it hangs" running_after 2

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

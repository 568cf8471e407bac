#!/usr/bin/env bash
# Removes what install.sh put in place. The libraries from apt stay, and so does the family's data.
set -euo pipefail

DATA=/var/lib/dice-table

fail() {
    echo "uninstall.sh: $*" >&2
    exit 1
}

erase=no
for word; do
    case $word in
        --erase-data) erase=yes ;;
        -h | --help)
            echo "usage: sudo uninstall.sh [--erase-data]"
            echo "  --erase-data  also delete the games, settings, taught dice and kept pictures"
            exit
            ;;
        *) fail "unknown option '$word' (see --help)" ;;
    esac
done
((EUID == 0)) || fail "it must run as root: sudo $0"

if [[ -e /etc/systemd/system/dice-table.service ]]; then
    if [[ -d /run/systemd/system ]]; then
        systemctl stop dice-table.service dice-table-off.path
    fi
    systemctl disable dice-table.service
fi
rm -f /etc/systemd/system/dice-table{.service,-off.service,-off.path} \
    /etc/udev/rules.d/90-dice-table.rules /usr/local/bin/dice-table \
    /etc/systemd/system/getty@tty1.service.d/dice-table.conf
rm -rf /opt/dice-table /opt/dice-table.new /run/dice-table
if [[ -d /run/systemd/system ]]; then
    systemctl stop 'media-dice\x2dtable-*.automount' 'media-dice\x2dtable-*.mount'
    systemctl daemon-reload
    systemctl start --no-block getty@tty1.service || true
fi

# Never rm -r: a stick may still be mounted there.
rmdir /media/dice-table/* /media/dice-table 2>/dev/null || true

if [[ $erase == yes ]]; then
    rm -rf "$DATA"
elif [[ -d $DATA ]]; then
    # Otherwise the next user to be given the same number could read it.
    chown -R -h root:root "$DATA"
    echo "The family's data is kept in $DATA, and a new install takes it up again."
fi
if id dice-table &>/dev/null; then
    userdel dice-table
fi
echo "The dice table has been removed."

#!/usr/bin/env bash
# The part of debian_root.sh that runs inside the throw-away root.
set -euo pipefail
[[ $0 == /src/tools/inside_root.sh ]] || { echo "Run tools/debian_root.sh instead." >&2 && exit 1; }

DATA=/var/lib/dice-table
checks=0

check() {
    if "${@:2}" >/tmp/said 2>&1; then
        echo "ok: $1"
        checks=$((checks + 1))
    else
        tail -n 30 /tmp/said
        echo "FAILED: $1" >&2
        exit 1
    fi
}
said() { cat /tmp/last && grep -q -- "$1" /tmp/last; }
run() { "$@" 2>&1 | tee /tmp/last; }
refused() { ! run "$@"; }
absent() { for path; do [[ ! -e $path && ! -L $path ]] || return 1; done; }
fingerprint() { (cd $DATA && sha256sum settings.toml games.sqlite3); }
install_table() { run /src/systemd/install.sh --not-a-pi; }

play_until_stored() {
    SDL_VIDEODRIVER=dummy dice-table play --camera mock --game pig --players Ann,Ben --press 1:roll &
    local table=$! _
    for _ in {1..60}; do
        sleep 3
        [[ $(dice-table history export) != *'"roll '* ]] || break
    done
    kill "$table" && wait "$table"
}

check "it refuses a computer that is no Pi" refused /src/systemd/install.sh
check "and has changed nothing" absent /opt/dice-table $DATA

check "it installs" install_table
check "the service is enabled" systemctl is-enabled dice-table.service
check "the units verify" systemd-analyze verify --recursive-errors=no --man=no \
    /etc/systemd/system/dice-table*
check "the user has the devices' groups and no others" \
    test "$(id -Gn dice-table | tr ' ' '\n' | sort | xargs)" = "audio dice-table gpio input render video"
check "the user cannot change the program" \
    test -z "$(find /opt/dice-table ! -user root -o -perm /022)"
check "the version is known" run dice-table --version
check "and is a number" said '^dice-table [0-9]'
check "the table plays on the mock camera" \
    run dice-table play --camera mock --game pig --players Ann,Ben --seed 1 --press 1:roll --json
check "and has read a roll" said '"roll [1-6] [1-6]"'
# There is no screen or sound here, so the doctor rightly finds faults.
dice-table doctor --camera mock --json >/tmp/last || true
for part in libraries settings storage reading; do
    check "the doctor passes the $part" said "\"check\": \"$part\", \"ok\": true"
done

check "it plays in real time, and stops cleanly on SIGTERM" play_until_stored
echo 'volume = 35' >>$DATA/settings.toml
check "a game has been stored" run dice-table history
check "under its players' names" said Ann
check "all the data is the user's" test -z "$(find $DATA ! -user dice-table)"
before=$(fingerprint)

touch /opt/dice-table/pi/left_over.py
check "it upgrades" install_table
check "the old program is gone" absent /opt/dice-table/pi/left_over.py
check "the data is kept" test "$(fingerprint)" = "$before"

cp /src/vision/reader.py /tmp/reader.py
echo 'raise ImportError("broken on purpose")' >>/src/vision/reader.py
check "a broken upgrade is refused" refused /src/systemd/install.sh --not-a-pi
check "and the old program stays" cmp /tmp/reader.py /opt/dice-table/vision/reader.py
cp /tmp/reader.py /src/vision/reader.py

check "it uninstalls" /opt/dice-table/uninstall.sh
check "nothing is left but the data" absent /opt/dice-table* /usr/local/bin/dice-table \
    /etc/systemd/system/{,*/}dice-table* /etc/udev/rules.d/*dice-table*
check "the user is gone" refused id dice-table
check "it installs again" install_table
check "with the same data" test "$(fingerprint)" = "$before"
check "which the table can open" run dice-table history
check "and finds the game in" said Ann
check "it erases on request" /opt/dice-table/uninstall.sh --erase-data
check "and the data is gone" absent $DATA

echo "$checks checks passed on $(sed -n 's/^PRETTY_NAME=//p' /etc/os-release)."

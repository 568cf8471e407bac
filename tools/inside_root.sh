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

says() { "${@:2}" >/tmp/last 2>&1 || true; said "$1"; }
# Each stored game that has a roll, as its players and moves.
moves() {
    dice-table history export | python3 -c 'import json, sys
for game in map(json.loads, sys.stdin):
    if game.get("moves"):
        print(game["players"], game["moves"])'
}

play_until_stored() {
    local games
    games=$(moves | wc -l)
    # ROLL is pressed again and again: on a busy computer, the first may come before any frame.
    SDL_VIDEODRIVER=dummy dice-table play --camera mock --game pig --players "$1" \
        --press "$(seq -s, -f %g:roll 1 8 180)" &
    local table=$! _
    for _ in {1..60}; do
        sleep 3
        (($(moves | wc -l) == games)) || break
    done
    kill "$table" && wait "$table" && (($(moves | wc -l) > games))
}

check "it refuses a computer that is no Pi" refused /src/systemd/install.sh
check "and has changed nothing" absent /opt/dice-table $DATA

check "the first release installs" run /release/systemd/install.sh --not-a-pi
check "and plays a game" play_until_stored Zoë,Маша
printf 'view = "above"\nvolume = 35\n' >>$DATA/settings.toml
old_settings=$(cat $DATA/settings.toml)
old_moves=$(moves)
check "it upgrades that" install_table
check "whose game is whole" test "$(moves)" = "$old_moves"
check "whose settings are untouched" test "$(cat $DATA/settings.toml)" = "$old_settings"
check "and are still read" says '"check": "settings", "ok": true' dice-table doctor --json
check "it plays on, beside the old game" play_until_stored Ann,Ben
check "which the record book still has" says Маша dice-table history
/opt/dice-table/uninstall.sh --erase-data >/dev/null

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

check "it plays in real time, and stops cleanly on SIGTERM" play_until_stored Ann,Ben
echo 'volume = 35' >>$DATA/settings.toml
check "a game has been stored" run dice-table history
check "under its players' names" said Ann
check "all the data is the user's" test -z "$(find $DATA ! -user dice-table)"
before=$(fingerprint)

dice-table doctor --camera mock --report /tmp/report.zip >/dev/null || true
check "the doctor writes a report" says findings.json python3 -m zipfile -l /tmp/report.zip

touch /opt/dice-table/pi/left_over.py
check "it upgrades" install_table
check "the old program is gone" absent /opt/dice-table/pi/left_over.py
check "the data is kept" test "$(fingerprint)" = "$before"

cp /src/vision/reading.py /tmp/reading.py
echo 'raise ImportError("broken on purpose")' >>/src/vision/reading.py
check "a broken upgrade is refused" refused /src/systemd/install.sh --not-a-pi
check "and the old program stays" cmp /tmp/reading.py /opt/dice-table/vision/reading.py
cp /tmp/reading.py /src/vision/reading.py

check "it uninstalls" /opt/dice-table/uninstall.sh
check "nothing is left but the data" absent /opt/dice-table* /usr/local/bin/dice-table \
    /etc/systemd/system/{,*/}dice-table* /etc/udev/rules.d/*dice-table*
check "the user is gone" refused id dice-table
check "it installs again" install_table
check "with the same data" test "$(fingerprint)" = "$before"
check "which the table can open" run dice-table history
check "and finds the game in" said Ann
backed_up=$(moves)
check "it backs up" dice-table backup /tmp/table.zip
check "it erases on request" /opt/dice-table/uninstall.sh --erase-data
check "and the data is gone" absent $DATA
check "it installs afresh" install_table
check "and takes the backup" dice-table restore /tmp/table.zip
check "with the game" test "$(moves)" = "$backed_up"
check "and the settings" grep -x 'volume = 35' $DATA/settings.toml

echo "$checks checks passed on $(sed -n 's/^PRETTY_NAME=//p' /etc/os-release)."
